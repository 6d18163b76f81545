// The part of ReplySplitter that reads a reply as OpenUI stores it: the lines that mark its sections, such as
// `]]>openui:content`, and the JSON of its context.

#include "protocol/base/characters.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/framing/reply_splitter.hpp"

namespace ima2ui::detail {

ReplySplitter::Progress ReplySplitter::read_stored(std::string_view& input) {
    if (input[0] == ']' && position_.is_line_blank && position_.indent == 0) {
        if (const Progress progress = read_marker(input); progress != Progress::none) return progress;
    }
    if (stored_.is_in_marker || stored_.section == Stored::Section::other) {
        const std::size_t end = input.find('\n');
        if (end != npos) stored_.is_in_marker = false;
        return skip(input, end != npos ? end + 1 : input.size());
    }
    return stored_.section == Stored::Section::context ? read_context(input) : Progress::none;
}

ReplySplitter::Progress ReplySplitter::read_marker(std::string_view& input) {
    constexpr std::string_view prefix = "]]>openui:";
    const Lookahead line = ahead(input);
    const Match match = line.starts_with(prefix);
    const std::size_t end = line.text.find_first_of(" ?\n", prefix.size());
    if (match == Match::no) return Progress::none;
    if (match == Match::undecided || line.awaits(end)) return Progress::wait;
    const std::string_view kind = line.text.substr(0, end).substr(prefix.size());
    end_context();
    // Content that starts again is a second try, which takes the place of the first.
    if (kind == "content" && stored_.has_open_content) retract();
    end_block();
    fence_ = Fence::none;
    if (kind == "content") {
        stored_ = {.has_open_content = true};
        if (setup_.open_statements != nullptr) last_notation_ = Notation::statements;
    } else if (kind == "context") {
        stored_ = {.section = Stored::Section::context, .line = position_.line};
    } else if (kind == "end") {
        stored_ = {};
    } else if (end == npos || line.text[end] != ' ') {
        // With a space it is an older header, which opens no section.
        stored_.section = Stored::Section::other;
    }
    stored_.is_in_marker = has_content_ = true;
    return skip(input, prefix.size());
}

/// It ends with its JSON, so that a tag in a value is text, and a file may go on with steps.
ReplySplitter::Progress ReplySplitter::read_context(std::string_view& input) {
    const char c = input[0];
    const bool is_outside = stored_.open_brackets == 0;
    if (is_outside && is_space(c)) return skip(input, 1);
    if (is_outside ? c != '[' && c != '{' : c == '<' && !stored_.is_in_string) {
        end_context();
        if (is_outside) stored_.section = Stored::Section::other;
        return Progress::done;
    }
    if (stored_.context.size() < setup_.limits.message_bytes) stored_.context += c;
    if (stored_.is_in_string) {
        stored_.is_in_string = stored_.is_escaped || c != '"';
        stored_.is_escaped = !stored_.is_escaped && c == '\\';
    } else if (c == '"') {
        stored_.is_in_string = true;
    } else if (c == '[' || c == '{') {
        ++stored_.open_brackets;
    } else if ((c == ']' || c == '}') && --stored_.open_brackets == 0) {
        end_context();
    }
    return skip(input, 1);
}

void ReplySplitter::end_context() {
    if (stored_.section != Stored::Section::context) return;
    stored_.section = Stored::Section::content;
    const Result<Value> context = JsonReader(setup_.limits.json_depth).read(std::exchange(stored_.context, {}));
    if (context && last_statements_ && last_statements_->restore(*context, stored_.line)) return sink_.end_block();
    // The reader's own words could quote a password.
    sink_.warn({.severity = Severity::warning,
                .message = "The context that was stored with this reply has no form values that can be restored.",
                .line = stored_.line});
}

}  // namespace ima2ui::detail
