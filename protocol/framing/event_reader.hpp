#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "protocol/framing/line_ends.hpp"

namespace ima2ui::detail {

struct ServerEvent {
    enum class Kind : std::uint8_t {
        data,
        /// These two are for saved streams: a further line of the same event, and a line that is no field.
        more_data,
        stray_line,
        /// The event is too long, or is the server's error. `text` is a sentence that says so.
        failure,
    };
    Kind kind = Kind::data;
    std::string_view text;
    /// In lower case, and empty if it has none.
    std::string_view name{};
};

/// With this event begins MCP's transport of 2024.
inline constexpr std::string_view mcp_endpoint_event = "endpoint";

/// Reads server-sent events (HTML, 9.2), wherever the bytes are cut. Those named for a model's reasoning, or
/// for keeping the connection alive, are dropped.
class EventReader {
public:
    enum class Mode : std::uint8_t {
        /// An event counts only once it is whole, so one that a broken connection cuts short can be asked for again.
        live,
        /// Each line is handed on at once, since logs lose blank lines and gain others. Of an overlong line, enough is
        /// kept for the next reader to refuse it.
        saved,
    };

    EventReader(Mode mode, std::size_t max_bytes, std::function<void(const ServerEvent&)> sink)
        : mode_(mode), max_bytes_(max_bytes), sink_(std::move(sink)) {}

    void feed(std::string_view bytes);
    /// Takes a last event that lacks only its blank line, for a stream that has ended in good order.
    void finish();
    bool is_within_event() const { return has_field_ || (!line_.empty() && line_[0] != ':'); }

    /// Of the last whole event.
    std::string last_id;
    double retry_seconds = 0;
    /// Of the line that is being read.
    std::size_t line_number = 1;

private:
    void read_line(std::string_view line);
    void end_event();
    void hand_on(ServerEvent event) const;

    Mode mode_;
    std::size_t max_bytes_;
    std::function<void(const ServerEvent&)> sink_;
    LineEnds line_ends_;
    std::string line_;
    std::string name_;
    std::string data_;
    std::optional<std::string> next_id_;
    bool has_field_ = false;
    bool follows_data_ = false;
    bool is_oversized_ = false;
    bool is_dropped_ = false;
};

/// The line is a comment, or a field other than `data`.
bool is_event_header(std::string_view line);

}  // namespace ima2ui::detail
