#pragma once

#include "catalog/openui/views/common.hpp"
#include "catalog/views/linked_text.hpp"

namespace ima2ui::openui {

/// A title above a lesser text. Either may be empty, and both wrap.
class Caption {
public:
    /// Markdown in either may cite the sources of a Card above the Node.
    void set_title(Node& node, const Value& text, const TextStyle& style = {});
    /// Small, unless it is given a style.
    void set_detail(Node& node, const Value& text, const std::optional<TextStyle>& style = std::nullopt);

    bool empty() const { return title_.block.empty() && detail_.block.empty(); }
    bool has_links() const { return title_.block.has_links() || detail_.block.has_links(); }

    Widths widths(const Theme& theme) const;
    Heights heights(float width);
    /// At the top of the rectangle. The detail is muted, unless it is given a colour.
    void draw(Node& node, const Rect& rect, ImU32 title_color, std::optional<ImU32> detail_color = std::nullopt);
    /// Halfway down the rectangle.
    void draw_centered(Node& node, const Rect& rect, ImU32 title_color);

private:
    float detail_top(float width);

    LinkedText title_;
    LinkedText detail_;
    float gap_ = 0;
};

/// Small fonts have no bold face, and look smeared with a made-up one.
inline TextStyle strong_text(const Theme& theme) { return {.bold = theme.fonts.bold != nullptr}; }

}  // namespace ima2ui::openui
