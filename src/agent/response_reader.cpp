#include "src/agent/response_reader.hpp"

#include <algorithm>

#include "protocol/characters.hpp"
#include "src/agent/express/block.hpp"
#include "src/agent/json/block.hpp"

namespace ima2ui::agent {
namespace {

using Tags = std::array<std::string_view, 2>;
constexpr Tags opening_tags{"<a2ui>", "<a2ui-json>"};
constexpr Tags closing_tags{"</a2ui>", "</a2ui-json>"};
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
using detail::npos;
constexpr std::size_t longest_fence_line = 24;

/// The length of the tag that the text begins with, or 0.
std::size_t tag_length(std::string_view text, const Tags& tags) {
    const auto* tag = std::ranges::find_if(tags, [&](std::string_view name) { return text.starts_with(name); });
    return tag != tags.end() ? tag->size() : 0;
}

bool could_become(std::string_view text, const Tags& tags) {
    return std::ranges::any_of(tags, [&](std::string_view tag) { return tag.starts_with(text); });
}

/// Where Express or JSON begins in a text, if one of its lines looks like either.
std::optional<std::size_t> find_untagged_block(std::string_view text) {
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::string_view line = detail::trimmed(text.substr(start, end - start));
        const auto offset = static_cast<std::size_t>(line.data() - text.data());
        if (line == "[" || line == "{" || line.starts_with("[ {") || line.starts_with("{ \"") || begins_express(line))
            return offset;
        if (const std::size_t json = std::min(line.find("[{"), line.find("{\"")); json != npos) return offset + json;
        start = end + 1;
    }
    return std::nullopt;
}

}  // namespace

bool begins_express(std::string_view line) {
    if (line.starts_with("surface(") || line.starts_with("deleteSurface(")) return true;
    const std::size_t equals = line.find('=');
    if (equals == npos) return false;
    const std::string_view target = detail::trimmed(line.substr(0, equals));
    if (target.starts_with("$/")) return target.find(' ') == npos;
    const std::string_view value = detail::trimmed(line.substr(equals + 1));
    const std::size_t bracket = value.find('(');
    const bool is_call = bracket != npos && detail::is_identifier(value.substr(0, bracket));
    return detail::is_identifier(target) && (is_call || value.find_first_of("\"[{$?0123456789") == 0);
}

ResponseReader::ResponseReader(const Setup& setup, Sink& sink, Pace pace, bool is_wrapped)
    : setup_(setup),
      sink_(sink),
      pace_(std::move(pace)),
      prose_(sink),
      is_wrapped_(is_wrapped || setup.has_statements),
      is_in_block_(!is_wrapped_) {
    if (!setup.has_statements) return;
    statements_ = std::make_unique<StatementReader>(
        setup, sink, pace_.is_streaming && !pace_.progressive_keys.empty(),
        StatementReader::Callbacks{[this](std::string_view text) { read_on(text); }, [this] { prose_.begin_block(); },
                                   [this] { ++line_; }});
}

void ResponseReader::feed(std::string_view chunk) {
    chunk = reasoning_.filter(chunk, is_at_end_);
    if (!statements_) return read_on(chunk);
    statements_->feed(chunk);
    if (!is_at_end_) return;
    statements_->finish();
    read_on({});
}

void ResponseReader::read_on(std::string_view chunk) {
    const std::string joined = undecided_.empty() ? std::string() : undecided_ + std::string(chunk);
    std::string_view input = undecided_.empty() ? chunk : joined;
    read(input);
    undecided_ = input;
    if (block_ && pace_.is_streaming && !is_at_end_) block_->pause();
}

void ResponseReader::finish() {
    is_at_end_ = true;
    feed({});
    if (reasoning_.is_in_reasoning()) {
        sink_.reject(
            Rejection::Cause::unreadable,
            {{.message = "The response ends inside its reasoning. Close that with its tag, and then answer."}});
    } else if (is_in_block_) {
        end_block(is_wrapped_);
    }
    prose_.end_response();
}

void ResponseReader::read_whole(std::string_view response) {
    is_whole_ = is_at_end_ = true;
    feed(response);
    finish();
}

void ResponseReader::read(std::string_view& input) {
    if (is_at_start_) {
        if (input.starts_with(byte_order_mark)) {
            input.remove_prefix(byte_order_mark.size());
        } else if (!is_at_end_ && byte_order_mark.starts_with(input)) {
            return;
        }
        is_at_start_ = false;
    }
    while (!input.empty() && (is_in_block_ ? read_block(input) : read_text(input))) {
    }
}

bool ResponseReader::read_text(std::string_view& input) {
    for (std::size_t at = input.find('<'), searched = 0; at != npos; at = input.find('<', at + 1)) {
        const std::string_view rest = input.substr(at);
        if (const std::size_t length = tag_length(rest, opening_tags); length > 0) {
            take_text(input, at);
            input.remove_prefix(length);
            begin_block();
            is_json_tag_ = length == opening_tags[1].size();
            return true;
        }
        if (!is_at_end_ && could_become(rest, opening_tags)) {
            take_text(input, at);
            return false;
        }
        if (!is_whole_ || tag_length(rest, closing_tags) == 0) continue;
        if (const auto start = find_untagged_block(input.substr(searched, at - searched))) {
            take_text(input, searched + *start);
            begin_block();
            return true;
        }
        searched = at;
    }
    take_text(input, input.size());
    return true;
}

void ResponseReader::take_text(std::string_view& input, std::size_t count) {
    const std::string_view text = input.substr(0, count);
    line_ += static_cast<std::size_t>(std::ranges::count(text, '\n'));
    prose_.add(text);
    input.remove_prefix(count);
}

bool ResponseReader::read_block(std::string_view& input) {
    if (block_) {
        const std::string_view before = input;
        block_->read(input);
        const std::string_view consumed = before.substr(0, before.size() - input.size());
        line_ += static_cast<std::size_t>(std::ranges::count(consumed, '\n'));
        return input.empty() || read_markup(input);
    }
    if (detail::is_space(input[0])) {
        line_ += input[0] == '\n' ? 1 : 0;
        input.remove_prefix(1);
        return true;
    }
    if (input[0] == '<' || input[0] == '`') return read_markup(input);
    const bool is_json = input[0] == '[' || input[0] == '{' || is_json_tag_;
    block_ = is_json ? read_json_block(setup_, sink_, pace_, line_) : read_express_block(setup_, sink_, pace_, line_);
    return true;
}

/// A closing tag, a fence or backticks.
bool ResponseReader::read_markup(std::string_view& input) {
    if (input[0] == '`') {
        const std::string_view near = input.substr(0, longest_fence_line);
        const std::size_t backticks = std::min(near.find_first_not_of('`'), near.size());
        std::size_t end = backticks;
        while (end < near.size() && (detail::is_identifier_part(near[end]) || near[end] == '-')) ++end;
        if (end == input.size() && end < longest_fence_line && !is_at_end_) return false;
        const bool is_fence = backticks >= 3;
        const bool names_language = is_fence && end < near.size() && std::string_view("\r\n[{").find(near[end]) != npos;
        if (is_fence) prose_.note_fence();
        input.remove_prefix(names_language ? end : backticks);
        // Without tags, a fence is the only thing that parts a block from the words after it.
        if (is_fence && block_ && !is_wrapped_) end_block(false);
        return true;
    }
    // A response that was to be bare may have tags all the same.
    const std::size_t opening = block_ ? 0 : tag_length(input, opening_tags);
    if (const std::size_t length = opening + tag_length(input, closing_tags); length > 0) {
        input.remove_prefix(length);
        if (opening == 0) end_block(false);
        return true;
    }
    if (!is_at_end_ && (could_become(input, closing_tags) || (!block_ && could_become(input, opening_tags))))
        return false;
    if (!block_) block_ = read_express_block(setup_, sink_, pace_, line_);
    block_->read_stray(input[0]);
    input.remove_prefix(1);
    return true;
}

void ResponseReader::begin_block() {
    prose_.begin_block();
    is_in_block_ = is_wrapped_ = true;
    block_line_ = line_;
}

void ResponseReader::end_block(bool is_cut_off) {
    const auto reject = [&](std::string message) {
        sink_.reject(Rejection::Cause::unreadable, {{.message = std::move(message), .line = block_line_}});
    };
    if (block_) block_->finish(is_cut_off);
    if (is_cut_off) {
        reject("The response ends inside this block. Finish the block, and close it with its tag.");
    } else if (!block_) {
        reject("This block is empty. Fill it, or leave its tags out.");
    }
    block_.reset();
    is_in_block_ = is_json_tag_ = false;
    sink_.end_block();
}

}  // namespace ima2ui::agent
