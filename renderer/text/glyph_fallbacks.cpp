#include "renderer/text/glyph_fallbacks.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::text {
namespace {

template <typename Fallback>
struct Entry {
    std::u32string_view characters;
    Fallback fallback;
};

constexpr auto spellings = std::to_array<Entry<std::string_view>>({
    {U"\u00A0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u202F\u205F\u3000", " "},
    {U"‘’‛′ʼ", "'"},
    {U"“”„″", "\""},
    {U"‚", ","},
    {U"‐‑‒–−", "-"},
    {U"…", "..."},
    {U"‹", "<"},
    {U"›", ">"},
    {U"≤", "<="},
    {U"≥", ">="},
    {U"≠", "!="},
    {U"≈∼", "~"},
    {U"⁄∕", "/"},
    {U"∗", "*"},
    {U"↔⇔", "<->"},
    {U"€", "EUR"},
    {U"₹", "INR"},
    {U"₩", "KRW"},
    {U"₽", "RUB"},
    {U"™", "(TM)"},
    {U"№", "No."},
    {U"⚠", "(!)"},
    {U"│┃", "|"},
    {U"─━", "-"},
    {U"┌┐└┘├┤┬┴┼", "+"},
    {U"Œ", "OE"},
    {U"œ", "oe"},
    {U"ﬁ", "fi"},
    {U"ﬂ", "fl"},
});

constexpr auto symbols = std::to_array<Entry<Symbol>>({
    {U"•∙‣▪·", Symbol::bullet},     {U"◦", Symbol::ring},
    {U"●⬤", Symbol::disc},          {U"○◯", Symbol::circle},
    {U"—―", Symbol::dash},          {U"←⇐⟵⬅", Symbol::arrow_left},
    {U"↑⬆", Symbol::arrow_up},      {U"→⇒⟶➔➜➡", Symbol::arrow_right},
    {U"↓⬇", Symbol::arrow_down},    {U"◀◂◄", Symbol::triangle_left},
    {U"▲▴", Symbol::triangle_up},   {U"▶▸►", Symbol::triangle_right},
    {U"▼▾", Symbol::triangle_down}, {U"★⭐", Symbol::star},
    {U"☆", Symbol::hollow_star},    {U"✓✔✅", Symbol::check},
    {U"✕✖✗✘❌", Symbol::cross},     {U"☐", Symbol::open_box},
    {U"☑", Symbol::checked_box},
});

template <typename Fallback, std::size_t count>
Fallback find(const std::array<Entry<Fallback>, count>& table, char32_t code) {
    for (const auto& entry : table) {
        if (entry.characters.find(code) != std::u32string_view::npos) return entry.fallback;
    }
    return {};
}

/// Draws in a square that runs from -1 to 1.
struct Pen {
    ImDrawList& list;
    ImVec2 center;
    float radius;
    float stroke;
    ImU32 color;
    /// Clockwise.
    int quarter_turns = 0;

    ImVec2 at(float x, float y) const {
        for (int turn = 0; turn < quarter_turns; ++turn) x = -std::exchange(y, x);
        return {center.x + x * radius, center.y + y * radius};
    }

    /// ImGui's AddLine moves its points to the middle of their pixels.
    void line(float x1, float y1, float x2, float y2) const {
        const ImVec2 from = at(x1, y1);
        const ImVec2 to = at(x2, y2);
        list.AddLine({from.x - 0.5F, from.y - 0.5F}, {to.x - 0.5F, to.y - 0.5F}, color, stroke);
    }

    void box(float half_width) const {
        const ImVec2 min = at(-half_width, -1);
        const ImVec2 max = at(half_width, 1);
        const float left = std::floor(min.x), top = std::floor(min.y), right = std::ceil(max.x),
                    bottom = std::ceil(max.y);
        list.AddRectFilled({left, top}, {right, top + stroke}, color);
        list.AddRectFilled({left, bottom - stroke}, {right, bottom}, color);
        list.AddRectFilled({left, top + stroke}, {left + stroke, bottom - stroke}, color);
        list.AddRectFilled({right - stroke, top + stroke}, {right, bottom - stroke}, color);
    }

    void tick(float size) const {
        line(-0.9F * size, 0.05F * size, -0.3F * size, 0.7F * size);
        line(-0.3F * size, 0.7F * size, 0.9F * size, -0.7F * size);
    }

    void star(bool is_filled) const {
        constexpr int corners = 10;
        const auto corner = [](int index) {
            const float angle = static_cast<float>(index) * 2 * std::numbers::pi_v<float> / corners;
            const float reach = index % 2 == 0 ? 1.2F : 0.52F;
            return ImVec2(reach * std::sin(angle), 0.1F - reach * std::cos(angle));
        };
        for (int index = 0; index < corners; ++index) {
            const ImVec2 from = corner(index);
            const ImVec2 to = corner(index + 1);
            if (is_filled) {
                list.PathLineTo(at(from.x, from.y));
            } else {
                line(from.x, from.y, to.x, to.y);
            }
        }
        if (is_filled) detail::fill_concave_path(list, color);
    }
};

}  // namespace

std::string_view spelled_fallback(char32_t code) { return find(spellings, code); }

Symbol symbol_for(char32_t code) { return find(symbols, code); }

float symbol_width(Symbol symbol, const Face& face) {
    const bool is_narrow = symbol == Symbol::bullet || symbol == Symbol::ring;
    return std::round(face.size * (is_narrow ? 0.5F : symbol == Symbol::missing ? 0.66F : 0.85F));
}

void draw_symbol(ImDrawList& list, Symbol symbol, const Face& face, ImVec2 pen, ImU32 color) {
    // A stroke of an odd width is sharp in the middle of a pixel.
    const float nudge = std::fmod(face.stroke(), 2.0F) / 2;
    const ImVec2 center{std::floor(pen.x + symbol_width(symbol, face) / 2 - nudge) + nudge,
                        std::round(pen.y - face.size * 0.26F) - nudge};
    Pen shape{list, center, std::round(face.size * 0.31F), face.stroke(), color};
    const auto turns_from = [&](Symbol first) { return static_cast<int>(symbol) - static_cast<int>(first); };
    switch (symbol) {
        case Symbol::missing: return shape.box(0.6F);
        case Symbol::bullet: return list.AddCircleFilled(center, face.size * 0.135F, color, 12);
        case Symbol::ring: return list.AddCircle(center, face.size * 0.135F + 0.5F, color, 12, shape.stroke);
        case Symbol::disc: return list.AddCircleFilled(center, shape.radius, color, 20);
        case Symbol::circle: return list.AddCircle(center, shape.radius, color, 20, shape.stroke);
        case Symbol::dash: return shape.line(-1.15F, 0, 1.15F, 0);
        case Symbol::arrow_left:
        case Symbol::arrow_up:
        case Symbol::arrow_right:
        case Symbol::arrow_down:
            shape.quarter_turns = turns_from(Symbol::arrow_left);
            shape.line(-1, 0, 1.1F, 0);
            shape.line(-1, 0, -0.25F, -0.75F);
            return shape.line(-1, 0, -0.25F, 0.75F);
        case Symbol::triangle_left:
        case Symbol::triangle_up:
        case Symbol::triangle_right:
        case Symbol::triangle_down:
            shape.quarter_turns = turns_from(Symbol::triangle_left);
            return list.AddTriangleFilled(shape.at(-0.85F, 0), shape.at(0.75F, -0.9F), shape.at(0.75F, 0.9F), color);
        case Symbol::star:
        case Symbol::hollow_star: return shape.star(symbol == Symbol::star);
        case Symbol::check: return shape.tick(1);
        case Symbol::cross: shape.line(-0.8F, -0.8F, 0.8F, 0.8F); return shape.line(-0.8F, 0.8F, 0.8F, -0.8F);
        case Symbol::open_box: return shape.box(1);
        case Symbol::checked_box: shape.box(1); return shape.tick(0.65F);
    }
}

}  // namespace ima2ui::text
