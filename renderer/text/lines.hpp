#pragma once

#include <ima2ui/layout.hpp>

#include "renderer/text/pieces.hpp"

namespace ima2ui::text {

/// Neighbouring pieces that one call can draw, at the top of their line.
struct Fragment {
    Piece piece;
    float x = 0;
    float y = 0;
};

/// A filled rectangle behind the text.
struct Box {
    enum class Kind : std::uint8_t { well, rule, bar, strike };

    Rect rect;
    Kind kind = Kind::well;
    /// The lowest edge of this box and those before it.
    float reach = 0;
};

/// The part of a link that is on one line.
struct Anchor {
    Rect rect;
    std::uint32_t link = none;
    std::uint16_t face = 0;
};

/// A text at one width, relative to its origin. Each list is ordered from top to bottom, so that drawing can search it.
struct Page {
    std::vector<Fragment> fragments;
    std::vector<Box> boxes;
    std::vector<Anchor> anchors;
    float width = -1;
    float height = 0;
};

/// Where a paragraph's lines go.
struct Column {
    float x = 0;
    float y = 0;
    float width = 0;
    float align = 0;
    /// Between two lines.
    float leading = 0;
    /// False in a code block, which has one well for all its lines.
    bool has_code_wells = true;
};

/// Breaks a paragraph into lines, adds them to the page, and returns their height.
float set_lines(const Pieces& pieces, const Paragraph& paragraph, const Column& column, Page& page);

}  // namespace ima2ui::text
