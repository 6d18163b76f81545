#pragma once

#include <ima2ui/renderer.hpp>
#include <ima2ui/streamed_answer.hpp>
#include <ima2ui/text.hpp>

#include <deque>

namespace ima2ui::agent {

/// What a chat has shown so far, from the top down.
class Transcript {
public:
    void add_user_message(std::string_view text);
    void add_failure(std::string_view text);
    /// Brings the entries of the latest answer up to date. After `end_answer` they stay as they are.
    void show_answer(const StreamedAnswer& answer);
    void end_answer() { answer_start_ = entries_.size(); }

    /// Draws at the cursor, and gives the address of a link that was clicked.
    std::string draw(const Theme& theme, Renderer& renderer, bool is_answering);

private:
    struct Entry {
        enum class Kind : std::uint8_t { user, text, surface, rejection, failure };
        Kind kind = Kind::text;
        /// For a surface, its id.
        Value text{};
        TextBlock block{};
    };

    static void draw_bubble(Entry& entry, const Theme& theme, float width);
    void draw_problem(Entry& entry, const Theme& theme, float width);

    std::deque<Entry> entries_;
    std::size_t answer_start_ = 0;
    Value heading_text_;
    TextBlock rejection_heading_;
};

}  // namespace ima2ui::agent
