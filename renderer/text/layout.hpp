#pragma once

// source → Document (markdown.hpp) → Pieces (pieces.hpp) → Page (lines.hpp) → draw list (paint.hpp)
// Only the step to a Page is taken again when the width changes.

#include "renderer/text/lines.hpp"

namespace ima2ui::text {

struct Layout {
    Layout(Document parsed, const Family& fonts, float line_align);

    /// Sets the page for a width, unless it has it.
    void wrap(float width);

    Family family;
    float align;
    /// Its text and spans are dropped once they are cut into pieces.
    Document document;
    Pieces pieces;
    /// For each container, where its blocks start.
    std::vector<float> indents;
    float min_width = 0;
    float natural_width = 0;
    float midline = 0;
    Page page;
};

}  // namespace ima2ui::text
