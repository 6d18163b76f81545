#pragma once

#include <cstdint>
#include <string>

namespace ima2ui::agent {

/// Takes out the `<think>…</think>` that a reasoning model starts its response with. It holds drafts and mentions of
/// tags, which are not the answer. Its line breaks stay, so that lines keep their numbers.
class ReasoningFilter {
public:
    /// What is left of the next bytes, valid until the next call. With `is_last`, nothing is held back.
    std::string_view filter(std::string_view chunk, bool is_last = false);
    bool is_in_reasoning() const { return stage_ == Stage::reasoning; }

private:
    void read_start(char c);
    void read_reasoning(char c);

    enum class Stage : std::uint8_t { start, reasoning, answer } stage_ = Stage::start;
    /// What may be the beginning of a tag.
    std::string held_;
    std::string closing_tag_;
    std::string kept_;
};

}  // namespace ima2ui::agent
