#include "renderer/text/face.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::text {
namespace {

/// A backend without dynamic fonts has one baked size, which ImGui scales.
float ascent_of(ImFont* font, float size) {
    const ImFontBaked* baked = font->GetFontBaked(size);
    return std::round(baked->Ascent * size / baked->Size);
}

}  // namespace

float Face::stroke() const { return std::max(1.0F, std::floor(size / 15)); }

Face choose_face(const Family& family, float size, Marks marks) {
    const Fonts& fonts = family.fonts;
    Face face{.font = family.regular, .size = size, .marks = marks, .is_slanted = marks.italic};
    bool lacks_bold = marks.bold;
    if (marks.code && fonts.mono != nullptr) {
        face.font = fonts.mono;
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
    face.baseline = ascent_of(family.regular, face.size);
    face.drop = face.baseline - ascent_of(face.font, face.size);
}

bool has_glyph(const Face& face, char32_t code) {
    if (code < 0x7F) return true;
    return code <= IM_UNICODE_CODEPOINT_MAX &&
           face.font->GetFontBaked(face.size)->FindGlyphNoFallback(static_cast<ImWchar>(code)) != nullptr;
}

float advance_of(const Face& face, char32_t code) {
    ImFontBaked* baked = face.font->GetFontBaked(face.size);
    return baked->GetCharAdvance(static_cast<ImWchar>(code)) * (face.size / baked->Size);
}

}  // namespace ima2ui::text
