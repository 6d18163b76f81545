#pragma once

#include <map>
#include <set>

#include "protocol/json_scanner.hpp"
#include "protocol/stream_item.hpp"

namespace ima2ui::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Tells JSON from the text around it (titles, front matter, prose, fences and tags), and says what each piece is.
class TextScanner {
public:
    /// A nested scanner reads text that was found inside JSON.
    TextScanner(const Limits& limits, ItemSink sink, bool is_nested = false);

    void feed(std::string_view bytes);
    void finish();
    /// What follows is the data of an event, on this line.
    void begin_event(std::size_t line);

private:
    enum class Match : std::uint8_t { no, yes, undecided };

    /// Each of these returns false if it needs more input to decide.
    bool scan_text(std::string_view& input);
    bool scan_line_start(std::string_view& input);
    bool scan_markup(std::string_view& input);
    void scan(std::string_view& input);
    Match starts_with(std::string_view input, std::string_view token) const;
    Match opens_json(std::string_view input) const;
    void skip(std::string_view& input, std::size_t count);

    void add_text(std::string_view text, std::size_t line);
    void flush_text();
    void place(const JsonScanner::Piece& piece);
    void place_message(const JsonScanner::Piece& piece);
    void report(Severity severity, Code code, std::string message, std::size_t line);

    Limits limits_;
    ItemSink sink_;
    Position position_;
    JsonScanner json_;
    std::unique_ptr<TextScanner> nested_;
    /// Bytes whose meaning depends on what comes next.
    std::string undecided_;
    std::string text_;
    std::size_t text_line_ = 0;
    /// The surfaces that AG-UI's snapshots have created, and will create again in each later snapshot.
    std::set<std::string> snapshot_surfaces_;
    std::map<std::string, JsonScanner::TaskPart> task_messages_;
    bool is_nested_;
    bool is_at_end_ = false;
    bool is_event_stream_ = false;
    bool is_in_front_matter_ = false;
    /// Inside a tag or a fence.
    bool is_in_block_ = false;
    /// Inside a fence that holds no messages.
    bool is_in_own_fence_ = false;
    /// Passing over what is left of a broken value.
    bool is_recovering_ = false;
    /// A value broke off, so that the brackets around it will seem to close nothing.
    bool has_lost_brackets_ = false;
    bool has_had_text_ = false;
    bool has_had_json_ = false;
    /// The latest message stood outside any block, so that text after it is suspect.
    bool follows_bare_json_ = false;
};

}  // namespace ima2ui::detail
