#pragma once

#include <ima2ui/transport.hpp>

#include <functional>

namespace ima2ui::transport {

/// Server-sent events (HTML, 9.2). An event counts only once it is whole, so one that a broken connection cut short is
/// asked for again by the id before it.
class EventStream {
public:
    EventStream(Link& link, std::function<void(std::string_view data)> on_event)
        : link_(link), on_event_(std::move(on_event)) {}

    void feed(std::string_view bytes);
    /// Takes a last event that lacks only its blank line, for a stream that has ended in good order.
    void finish();
    bool is_within_event() const { return has_field_ || (!line_.empty() && line_[0] != ':'); }

    std::string last_id;
    double retry_seconds = 0;

private:
    void end_line();

    Link& link_;
    std::function<void(std::string_view)> on_event_;
    std::string line_;
    std::string data_;
    std::optional<std::string> next_id_;
    bool has_field_ = false;
    bool follows_return_ = false;
    bool is_oversized_ = false;
};

}  // namespace ima2ui::transport
