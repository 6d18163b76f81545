#pragma once

#include <ima2ui/layout.hpp>
#include <ima2ui/theme.hpp>
#include <ima2ui/value.hpp>

namespace ima2ui {

namespace text {
struct Layout;
}

struct TextStyle {
    /// Times `Theme::em`. Text that is scaled or bold already keeps its size in a Markdown heading.
    float scale = 1;
    bool bold = false;
    bool markdown = false;
    /// Where lines sit in the block's width: 0 at the start, 0.5 in the middle, 1 at the end.
    float align = 0;
    /// In the monospaced face, if there is one.
    bool code = false;

    bool operator==(const TextStyle& other) const = default;
};

/// An agent's text, parsed and measured once, and wrapped once for each width. Nothing in it is ImGui syntax.
/// A plain line that fits allocates nothing. Use it between `NewFrame` and `Render`.
class TextBlock {
public:
    /// `text` is a string of any bytes. O(1) if it, the style and the theme's fonts are as they were, else linear.
    /// Given a list of `sources`, `[1]` in Markdown is a link to the `url` of the first.
    void set(const Theme& theme, const Value& text, const TextStyle& style = {}, const Value& sources = {});

    bool empty() const { return text_.string().empty(); }
    /// The text as it was set.
    std::string_view source() const { return text_.string(); }
    /// The text as it reads, without Markdown's signs, for the clipboard.
    std::string plain_text() const;
    bool has_links() const;

    /// Below the first, words must break. From the second on, no line wraps. Both are whole pixels.
    float min_width() const { return min_width_; }
    float natural_width() const { return natural_width_; }
    /// Whole pixels. One line is as high as its font; empty text takes one line.
    float height(float width);
    /// From the top to the middle of the first line.
    float midline() const { return midline_; }

    /// Draws into the current window what its clip rectangle shows, and allocates nothing at an unchanged width.
    /// With `live_links` each link is an ImGui item, and the address of one that was clicked is returned.
    std::string_view draw(const Theme& theme, ImVec2 origin, float width, ImU32 color, bool live_links = false);

private:
    struct Deleter {
        void operator()(text::Layout* layout) const;
    };

    bool is_one_line_at(float width) const { return !layout_ && (width >= natural_width_ || empty()); }
    void build_layout();
    void draw_outline(const Theme& theme, ImVec2 origin, float width, ImU32 color);
    std::string_view draw_letters(const Theme& theme, ImVec2 origin, float width, ImU32 color, bool live_links);
    const text::Layout& layout_at(float width);

    Value text_;
    Value sources_;
    TextStyle style_;
    ImFont* font_ = nullptr;
    Fonts fonts_;
    /// For a plain line whose font needs nothing faked. Otherwise null.
    ImFont* plain_font_ = nullptr;
    float size_ = 0;
    float min_width_ = 0;
    float natural_width_ = 0;
    float midline_ = 0;
    /// Null for a plain line, until it has to wrap.
    std::unique_ptr<text::Layout, Deleter> layout_;
};

enum class Ellipsis : std::uint8_t { end, middle };

/// Text on one line. Where it does not fit it has an ellipsis, and shows in full while the mouse rests on it.
class TextLine {
public:
    /// `text` is a short string. O(1) if nothing has changed.
    void set(const Theme& theme, const Value& text, const TextStyle& style = {}, Ellipsis where = Ellipsis::end);

    bool empty() const { return whole_.empty(); }
    float width() const { return whole_.natural_width(); }
    float height() { return whole_.height(width()); }
    /// Centred on the rectangle's height. `align` runs from 0 at its start to 1 at its end.
    void draw(const Theme& theme, const Rect& rect, ImU32 color, float align = 0);

private:
    void shorten(const Theme& theme, float room);

    Value text_;
    TextStyle style_;
    Ellipsis where_ = Ellipsis::end;
    TextBlock whole_;
    TextBlock shortened_;
    /// What `shortened_` was made for.
    float room_ = -1;
    float hovered_seconds_ = 0;
};

}  // namespace ima2ui
