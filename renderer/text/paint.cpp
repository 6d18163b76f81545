#include "renderer/text/paint.hpp"

#include <ima2ui/controls.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/text/glyph_fallbacks.hpp"

namespace ima2ui::text {
namespace {

/// A backend that cannot offset vertices has 65,536 of them for a window, and ImGui asserts beyond. Text stops short
/// of that, and leaves some for whatever is drawn after it.
bool has_room(const ImDrawList& list, std::size_t quads) {
    constexpr std::size_t most_vertices = 56'000;
    return sizeof(ImDrawIdx) > 2 || (list.Flags & ImDrawListFlags_AllowVtxOffset) != 0 ||
           static_cast<std::size_t>(list.VtxBuffer.Size) + 4 * quads <= most_vertices;
}

/// Shears the vertices from `first` on, about the middle of small letters so that they keep their place.
void slant(ImDrawList& list, int first, const Face& face, float baseline) {
    const float pivot = baseline - face.size * 0.25F;
    for (int i = first; i < list.VtxBuffer.Size; ++i)
        list.VtxBuffer[i].pos.x += (pivot - list.VtxBuffer[i].pos.y) * 0.2F;
}

ImU32 faded(ImU32 color, float alpha) { return with_alpha(color, ImGui::ColorConvertU32ToFloat4(color).w * alpha); }

class Painter {
public:
    Painter(const Layout& layout, const Theme& theme, ImVec2 origin, ImU32 color)
        : layout_(layout),
          theme_(theme),
          list_(*ImGui::GetWindowDrawList()),
          origin_(std::floor(origin.x), std::floor(origin.y)),
          min_(list_.GetClipRectMin().x - origin_.x, list_.GetClipRectMin().y - origin_.y),
          max_(list_.GetClipRectMax().x - origin_.x, list_.GetClipRectMax().y - origin_.y),
          margin_(2 * layout.family.size),
          ink_(ImGui::GetColorU32(color)),
          // On a control's face, the theme's link colour may not be readable.
          link_(color == theme.text || color == theme.muted ? ImGui::GetColorU32(theme.link) : ink_) {}

    void paint_boxes() {
        const std::vector<Box>& boxes = layout_.page.boxes;
        for (auto box = std::ranges::lower_bound(boxes, min_.y, {}, &Box::reach);
             box != boxes.end() && box->rect.y <= max_.y; ++box) {
            if (box->rect.max().y < min_.y) continue;
            const float rounding = std::min(theme_.control_rounding, std::round(box->rect.height / 5));
            switch (box->kind) {
                case Box::Kind::well: fill(box->rect, ImGui::GetColorU32(theme_.well), rounding); break;
                case Box::Kind::rule: fill(box->rect, ImGui::GetColorU32(theme_.border)); break;
                case Box::Kind::bar: fill(box->rect, faded(ink_, 0.25F)); break;
                case Box::Kind::strike: fill(box->rect, ink_); break;
            }
        }
    }

    void paint_fragments() {
        const std::vector<Fragment>& fragments = layout_.page.fragments;
        for (auto fragment = std::ranges::lower_bound(fragments, min_.y - margin_, {}, &Fragment::y);
             fragment != fragments.end() && fragment->y <= max_.y; ++fragment) {
            if (fragment->x <= max_.x && fragment->x + fragment->piece.width >= min_.x) paint_fragment(*fragment);
        }
    }

    /// Links a little out of view are items too, so that the keyboard can scroll to them.
    std::uint32_t paint_links(bool is_live) {
        const std::vector<Anchor>& anchors = layout_.page.anchors;
        const float reach = is_live ? std::max(margin_, max_.y - min_.y) : margin_;
        const auto top_of = [](const Anchor& anchor) { return anchor.rect.y; };
        const std::span<const Anchor> near(
            std::ranges::lower_bound(anchors, min_.y - reach, {}, top_of),
            std::ranges::upper_bound(anchors, std::max(min_.y, max_.y) + reach, {}, top_of));
        std::uint32_t hovered = none;
        std::uint32_t clicked = none;
        for (const Anchor& anchor : is_live ? near : near.first(0)) {
            const Rect& rect = anchor.rect;
            const Press state = press(static_cast<int>(&anchor - anchors.data()),
                                      {origin_.x + rect.x, origin_.y + rect.y, rect.width, rect.height});
            if (state.pressed) clicked = anchor.link;
            if (state.hovered) hovered = anchor.link;
            if (detail::wants_tooltip()) show_address(layout_.document.links[anchor.link]);
        }
        if (hovered != none) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        for (const Anchor& anchor : near) {
            if (anchor.rect.max().y < min_.y || anchor.rect.y > max_.y) continue;
            const Face& face = layout_.pieces.faces[anchor.face];
            const float y =
                anchor.rect.y + std::min(face.baseline + std::round(face.size / 10), face.size - face.stroke());
            fill({anchor.rect.x, y, anchor.rect.width, face.stroke()},
                 anchor.link == hovered ? link_ : faded(link_, 0.45F));
        }
        return clicked;
    }

private:
    void fill(const Rect& rect, ImU32 color, float rounding = 0) {
        constexpr std::size_t most_quads = 32;
        if (!has_room(list_, most_quads)) return;
        list_.AddRectFilled({origin_.x + rect.x, origin_.y + std::max(rect.y, min_.y - margin_)},
                            {origin_.x + rect.max().x, origin_.y + std::min(rect.max().y, max_.y + margin_)}, color,
                            rounding);
    }

    void paint_fragment(const Fragment& fragment) {
        const Piece& piece = fragment.piece;
        const Face& face = layout_.pieces.faces[piece.face];
        const ImU32 color = piece.link != none ? link_ : face.is_quoted ? faded(ink_, 0.75F) : ink_;
        const ImVec2 top_left{origin_.x + fragment.x, origin_.y + fragment.y};
        const ImVec2 pen{top_left.x, top_left.y + face.baseline};
        constexpr std::size_t symbol_quads = 32;
        switch (piece.kind) {
            case Piece::Kind::letters:
            case Piece::Kind::spaces:
                return paint_letters(
                    list_, face, top_left,
                    std::string_view(layout_.pieces.letters).substr(piece.begin, piece.end - piece.begin), color);
            case Piece::Kind::glyphs: return paint_glyphs(piece, face, pen, color);
            case Piece::Kind::symbol:
                if (has_room(list_, symbol_quads))
                    draw_symbol(list_, static_cast<Symbol>(piece.begin), face, pen, color);
                return;
            default: return;
        }
    }

    void paint_glyphs(const Piece& piece, const Face& face, ImVec2 pen, ImU32 color) {
        const std::uint32_t count = piece.end - piece.begin;
        if (!has_room(list_, count)) return;
        const int first_vertex = list_.VtxBuffer.Size;
        for (std::uint32_t i = 0; i < count; ++i) {
            const TextShaper::Glyph& glyph =
                layout_.pieces.glyphs[piece.level % 2 == 0 ? piece.begin + i : piece.end - 1 - i];
            layout_.family.fonts.shaper->draw(list_, glyph.id, face.em(),
                                              {pen.x + glyph.offset.x, pen.y + glyph.offset.y}, color);
            pen.x += glyph.advance;
        }
        if (face.marks.italic) slant(list_, first_vertex, face, pen.y);
    }

    const Layout& layout_;
    const Theme& theme_;
    ImDrawList& list_;
    ImVec2 origin_;
    /// The clip rectangle, relative to the origin.
    ImVec2 min_;
    ImVec2 max_;
    /// More than any line is high.
    float margin_;
    ImU32 ink_;
    ImU32 link_;
};

}  // namespace

void paint_letters(ImDrawList& list, const Face& face, ImVec2 position, std::string_view letters, ImU32 color) {
    if (!has_room(list, 2 * letters.size())) return;
    const int first_vertex = list.VtxBuffer.Size;
    const char* end = letters.data() + letters.size();
    const float y = position.y + face.drop;
    list.AddText(face.font, face.size, {position.x, y}, color, letters.data(), end);
    if (face.overstrike > 0)
        list.AddText(face.font, face.size, {position.x + face.overstrike, y}, color, letters.data(), end);
    if (face.is_slanted) slant(list, first_vertex, face, position.y + face.baseline);
}

std::uint32_t paint(const Layout& layout, const Theme& theme, ImVec2 origin, ImU32 color, bool live_links) {
    Painter painter(layout, theme, origin, color);
    painter.paint_boxes();
    painter.paint_fragments();
    return layout.page.anchors.empty() ? none : painter.paint_links(live_links);
}

}  // namespace ima2ui::text
