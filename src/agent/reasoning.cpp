#include "src/agent/reasoning.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/characters.hpp"
#include "protocol/text_scanner.hpp"

namespace ima2ui::agent {

std::string_view ReasoningFilter::filter(std::string_view chunk, bool is_last) {
    if (stage_ == Stage::answer) return chunk;
    kept_.clear();
    for (; stage_ != Stage::answer && !chunk.empty(); chunk.remove_prefix(1))
        stage_ == Stage::start ? read_start(chunk[0]) : read_reasoning(chunk[0]);
    if (is_last && stage_ == Stage::start) kept_ += std::exchange(held_, {});
    return kept_ += chunk;
}

void ReasoningFilter::read_start(char c) {
    constexpr std::array<std::string_view, 2> tags{"<think>", "<thinking>"};
    const bool is_blank = detail::is_space(c) || detail::byte_order_mark.find(c) != std::string_view::npos;
    if (held_.empty() && is_blank) return kept_.push_back(c);
    held_ += c;
    if (std::ranges::count(tags, held_) > 0) {
        closing_tag_ = "</" + std::exchange(held_, {}).substr(1);
        stage_ = Stage::reasoning;
    } else if (std::ranges::none_of(tags, [&](std::string_view tag) { return tag.starts_with(held_); })) {
        kept_ += held_;
        stage_ = Stage::answer;
    }
}

void ReasoningFilter::read_reasoning(char c) {
    if (c == '\n') kept_ += c;
    if (c != closing_tag_[held_.size()]) held_.clear();
    if (c == closing_tag_[held_.size()]) held_ += c;
    if (held_.size() == closing_tag_.size()) stage_ = Stage::answer;
}

}  // namespace ima2ui::agent
