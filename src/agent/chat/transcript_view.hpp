#pragma once

#include <ima2ui/chat_panel.hpp>
#include <ima2ui/text.hpp>

namespace ima2ui::agent {

/// Draws the entries of a transcript that are in view. The others count with the height that they last had.
class TranscriptView {
public:
    TranscriptView(ChatSource& chat, const ChatOptions& options);

    Renderer& renderer() { return renderer_; }
    /// Draws at the cursor, and gives the address of a link that was clicked.
    std::string draw(const Theme& theme);
    /// The entries that the last `draw` drew.
    std::size_t drawn_count() const { return drawn_count_; }

private:
    /// What drawing an entry needs. Only those that have been in view lately have one.
    struct Layout {
        std::uint64_t revision = 0;
        Value heading_text{};
        Value body_text{};
        TextBlock heading{};
        TextBlock body{};
    };
    struct Row {
        std::uint64_t id = 0;
        /// Negative until it has been drawn.
        float height = -1;
        int drawn_frame = 0;
        bool is_unfolded = false;
        std::unique_ptr<Layout> layout{};
    };

    void follow(const Transcript& transcript);
    /// False if it shows nothing.
    bool draw_entry(const ChatEntry& entry, Row& row, const Theme& theme, float width);
    bool draw_surface(const ChatEntry& entry, float width);
    static void set_texts(const ChatEntry& entry, Layout& layout, const Words& words);
    void draw_words(Layout& layout, const Theme& theme, float width);
    static void draw_bubble(Layout& layout, const Theme& theme, float width);
    static void draw_folded(const ChatEntry& entry, Row& row, const Theme& theme, float width);
    static void draw_problem(const ChatEntry& entry, Layout& layout, const Theme& theme, float width);

    ChatSource& chat_;
    const ChatOptions& options_;
    Renderer renderer_;
    std::optional<Renderer> earlier_renderer_;
    /// One for each entry.
    std::vector<Row> rows_;
    std::uint64_t revision_ = 0;
    std::size_t drawn_count_ = 0;
    std::string link_;
};

/// What is left of the current window, short of its scrollbar.
float entry_width(const Theme& theme);
/// As in "count: 3" on a line each.
std::string arguments_text(const Value& arguments);

}  // namespace ima2ui::agent
