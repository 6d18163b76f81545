// The part of ReplySplitter that reads a reply as OpenUI stores it: the lines that mark its sections, such as
// `]]>openui:content`, and the JSON of its context.

#include "protocol/base/characters.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/framing/reply_splitter.hpp"

namespace ima2ui::detail {
namespace {

/// The marker of content, up to the end of its line. Its attributes are URL-encoded, so with a quote or a space it is
/// text that only names the marker.
Lookahead::Match content_marker_at(Lookahead ahead) {
    constexpr std::string_view marker = "]]>openui:content";
    if (const auto match = ahead.starts_with(marker); match != Lookahead::Match::yes) return match;
    const bool has_attributes = ahead.text.substr(marker.size()).starts_with('?');
    const std::size_t end = has_attributes ? ahead.text.find_first_of("\n \"'`", marker.size()) : marker.size();
    if (ahead.awaits(end)) return Lookahead::Match::undecided;
    return end >= ahead.text.size() || ahead.text[end] == '\n' ? Lookahead::Match::yes : Lookahead::Match::no;
}

}  // namespace

/// A stream that was cut goes on with its second try wherever that happened, even within a string or a line. So no
/// reader sees past the marker, and to each the text ends there.
ReplySplitter::Progress ReplySplitter::read_up_to_retry(std::string_view& input) {
    Match retry = Match::no;
    std::size_t end = std::max(retry_searched_until_, offset_) - offset_;
    for (; (end = input.find(']', end)) != npos; ++end) {
        retry = content_marker_at(ahead(input.substr(end)));
        if (retry != Match::no) break;
    }
    std::string_view before = input.substr(0, end);
    const std::size_t size = before.size();
    retry_searched_until_ = offset_ + size;
    if (size == 0) {
        if (retry == Match::undecided) return Progress::wait;
        break_off_try();
        return read_marker(input);
    }
    const bool was_at_end = std::exchange(is_at_end_, is_at_end_ || retry == Match::yes);
    Progress progress = read_some(before);
    is_at_end_ = was_at_end;
    if (progress == Progress::wait && retry == Match::yes) progress = skip(before, before.size());
    input.remove_prefix(size - before.size());
    return progress;
}

void ReplySplitter::break_off_try() {
    if (json_.is_open()) json_.finish();
    // Its context was cut, so the try is as unfinished as one whose content was.
    if (stored_.section == Stored::Section::context) stored_ = {.has_open_content = true};
    aside_.reset();
    probe_.reset();
    comment_closer_ = {};
    searched_ = 0;
    open_quote_ = 0;
}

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
    const std::size_t end = line.text.find_first_of(" ?]\n", prefix.size());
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

ReplySplitter::Progress ReplySplitter::read_context_tag(std::string_view& input, const Tag& tag) {
    if (tag.is_closing) return is_stored_ ? skip_tag(input, tag.length) : Progress::none;
    if (!is_stored_ && (!last_notation_ || fence_ == Fence::code || fence_ == Fence::fresh_code)) return Progress::none;
    const std::size_t start = ahead(input).text.find_first_not_of(" \t\n", tag.length);
    if (ahead(input).awaits(start)) return Progress::wait;
    if (start == npos ? !is_stored_ : input[start] != '[' && input[start] != '{') return Progress::none;
    end_block();
    is_stored_ = true;
    stored_ = {.section = Stored::Section::context, .line = position_.line};
    return skip(input, tag.length);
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
    if (context && last_statements_ && last_statements_->restore(*context, stored_.line, company_))
        return sink_.end_block();
    // The reader's own words could quote a password.
    sink_.warn({.severity = Severity::warning,
                .message = "The context that was stored with this reply has no form values that can be restored.",
                .line = stored_.line});
}

}  // namespace ima2ui::detail
