#include "protocol/framing/prose_filter.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/unicode.hpp"

namespace ima2ui::detail {
namespace {

constexpr std::size_t fence_length = 3;
/// Bounds on what is held back, and so on how far each chunk looks back.
constexpr std::size_t longest_lead_in = 256;
constexpr std::size_t longest_language = 12;

constexpr bool is_backtick(char c) { return c == '`'; }
constexpr bool is_language_part(char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; }

template <typename Test>
std::size_t drop_suffix(std::string_view& text, Test test) {
    std::size_t count = 0;
    for (; !text.empty() && test(text.back()); ++count) text.remove_suffix(1);
    return count;
}

}  // namespace

void ProseFilter::add(std::string_view text, std::size_t line) {
    if (start_ != Start::over) line_ = line;
    drop_leading(text);
    if (text.empty()) return;
    held_ += text;
    const std::size_t unfinished = unfinished_utf8_length(held_);
    emit_all_but(unfinished > 0 ? unfinished : lead_in_length());
}

void ProseFilter::begin_block() {
    emit_all_but(lead_in_length());
    if (held_.find("```") != std::string::npos) note_fence();
    held_.clear();
    backticks_in_a_row_ = 0;
    has_shown_ = false;
    start_ = Start::at_tag;
}

void ProseFilter::finish() {
    std::string_view rest = held_;
    drop_suffix(rest, is_space);
    if (has_shown_ || rest.find_first_not_of("` \t\r\n") != std::string_view::npos)
        emit_all_but(held_.size() - rest.size());
    held_.clear();
}

void ProseFilter::drop_leading(std::string_view& text) {
    for (; start_ != Start::over && !text.empty(); text.remove_prefix(1)) {
        if (is_space(text[0])) {
            start_ = Start::after_space;
            backticks_in_a_row_ = 0;
        } else if (is_backtick(text[0]) && (start_ != Start::after_space || is_fence_stripped_)) {
            start_ = Start::in_backticks;
            if (++backticks_in_a_row_ == fence_length) is_fence_stripped_ = false;
        } else {
            start_ = Start::over;
            is_fence_stripped_ = false;
            backticks_in_a_row_ = 0;
            return;
        }
    }
}

/// The end of the held text that would go if a tag came next: white space, the line that opens a fence, backticks.
std::size_t ProseFilter::lead_in_length() {
    const std::size_t window = std::min(held_.size(), longest_lead_in);
    std::string_view rest = std::string_view(held_).substr(held_.size() - window);
    drop_suffix(rest, is_backtick);
    drop_suffix(rest, is_space);
    const std::size_t without_fence = window - rest.size();
    if (drop_suffix(rest, is_language_part) > longest_language || drop_suffix(rest, is_backtick) < fence_length)
        return without_fence;
    drop_suffix(rest, is_space);
    const std::size_t with_fence = window - rest.size();
    // What comes before decides whether this fence opens code or closes it.
    emit_all_but(with_fence);
    return is_in_code_ ? without_fence : with_fence;
}

void ProseFilter::emit_all_but(std::size_t kept) {
    const std::size_t count = held_.size() - kept;
    if (count == 0) return;
    const std::string_view text = std::string_view(held_).substr(0, count);
    for (const char c : text) {
        backticks_in_a_row_ = is_backtick(c) ? backticks_in_a_row_ + 1 : 0;
        if (backticks_in_a_row_ == fence_length) is_in_code_ = !is_in_code_;
    }
    sink_->text(text, line_);
    has_shown_ = true;
    held_.erase(0, count);
}

}  // namespace ima2ui::detail
