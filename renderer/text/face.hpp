#pragma once

#include <ima2ui/fonts.hpp>

#include "renderer/text/markdown.hpp"

namespace ima2ui::text {

/// ImGui's size is that of a line. The em square of a usual font is smaller.
constexpr float em_per_size = 0.84F;

/// The fonts that a text is set in, and the size and weight of its body.
struct Family {
    ImFont* regular = nullptr;
    Fonts fonts{};
    /// That of the theme's plain text. What is bold and larger is a heading.
    float body_size = 0;
    float size = 0;
    bool is_bold = false;
    /// False for text that is a title already.
    bool scales_headings = false;
};

/// A font at a size, with what must be faked because the host has no font for it.
struct Face {
    ImFont* font = nullptr;
    float size = 0;
    Marks marks{};
    bool is_quoted = false;
    /// How far to the right each glyph is drawn a second time.
    float overstrike = 0;
    bool is_slanted = false;
    /// From the top of the line: to the baseline, and to where ImGui must draw this font to stand on it.
    float baseline = 0;
    float drop = 0;

    float em() const { return size * em_per_size; }
    /// Of underlines and the like.
    float stroke() const;
};

/// Chooses the font. The baseline is left for `align_baseline`, which a plain line does not need.
Face choose_face(const Family& family, float size, Marks marks);
void align_baseline(Face& face, const Family& family);

bool has_glyph(const Face& face, char32_t code);
/// For a character that it has.
float advance_of(const Face& face, char32_t code);

}  // namespace ima2ui::text
