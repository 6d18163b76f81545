#include "renderer/text/face.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/imgui/imgui_fonts.hpp"

namespace ima2ui::text {

float Face::stroke() const { return std::max(1.0F, std::floor(size / 15)); }

Face choose_face(const Family& family, float size, Marks marks) {
    const Fonts& fonts = family.fonts;
    Face face{.font = family.regular, .size = size, .marks = marks, .is_slanted = marks.italic};
    bool lacks_bold = marks.bold;
    if (marks.code && fonts.mono != nullptr) {
        face.font = fonts.mono;
    } else if (marks.bold && size > family.body_size + 0.5F && fonts.heading != nullptr) {
        face.font = fonts.heading;
        lacks_bold = false;
    } else if (marks.bold && marks.italic && fonts.bold_italic != nullptr) {
        face.font = fonts.bold_italic;
        lacks_bold = face.is_slanted = false;
    } else if (marks.bold && fonts.bold != nullptr) {
        face.font = fonts.bold;
        lacks_bold = false;
    } else if (marks.italic && fonts.italic != nullptr) {
        face.font = fonts.italic;
        face.is_slanted = false;
    }
    if (lacks_bold) face.overstrike = std::max(1.0F, std::floor(size / 22));
    return face;
}

void align_baseline(Face& face, const Family& family) {
    const auto ascent_of = [&](ImFont* font) { return std::round(detail::FontMetrics(font, face.size).ascent()); };
    face.baseline = ascent_of(family.regular);
    face.drop = face.baseline - ascent_of(face.font);
}

bool has_glyph(const Face& face, char32_t code) {
    return code < 0x7F || detail::FontMetrics(face.font, face.size).has(code);
}

float advance_of(const Face& face, char32_t code) { return detail::FontMetrics(face.font, face.size).advance(code); }

}  // namespace ima2ui::text
