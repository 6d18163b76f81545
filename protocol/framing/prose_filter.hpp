#pragma once

#include "protocol/framing/reply_sink.hpp"

namespace ima2ui::detail {

/// The text around a reply's blocks. Each run of it is trimmed, and loses the fences and backticks that a model
/// has put around the tags.
class ProseFilter {
public:
    explicit ProseFilter(ReplySink& sink) : sink_(&sink) {}

    /// Hands on all but what might lead up to a tag.
    void add(std::string_view text, std::size_t line);
    void begin_block();
    /// A fence has been dropped inside the block.
    void note_fence() { is_fence_stripped_ = !is_fence_stripped_; }
    void finish();
    /// Forgets all, and hands on nothing of it.
    void reset() { *this = ProseFilter(*sink_); }

private:
    std::size_t lead_in_length();
    void emit_all_but(std::size_t kept);
    void drop_leading(std::string_view& text);

    ReplySink* sink_;
    /// Where the run began.
    std::size_t line_ = 0;
    std::string held_;
    bool has_shown_ = false;
    /// How far the dropping of what follows a block has come.
    enum class Start : std::uint8_t { at_tag, after_space, in_backticks, over } start_ = Start::after_space;
    /// A fence was opened around or inside a block, and its end is still to be dropped.
    bool is_fence_stripped_ = false;
    /// The text that was handed on has opened a fence of its own.
    bool is_in_code_ = false;
    std::size_t backticks_in_a_row_ = 0;
};

}  // namespace ima2ui::detail
