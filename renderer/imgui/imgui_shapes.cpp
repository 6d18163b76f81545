// ImGui works out the arcs and the normals of a rounded shape each time that it draws one. A panel has a few such
// shapes many times over, so we have ImGui draw each once, keep that as a stencil, and stretch it.

#include "renderer/imgui/imgui_shapes.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui::detail {
namespace {

enum class ShapeKind : std::uint32_t { rect = 1, outline, disc };

/// All that the triangles depend on. It has no padding, so it is compared as bytes.
struct Shape {
    ShapeKind kind;
    float rounding;
    float thickness;
    ImVec2 size;
    ImDrawListFlags flags;
    float fringe;
    /// It follows from the style's error for circles, whose own name depends on the version.
    float arc_cutoff;
    /// These move when the fonts' texture is made anew.
    ImVec2 white_texel;
    ImVec4 line_texels;
};

thread_local Stencils::Kept* stencils_in_use = nullptr;

}  // namespace

struct Stencil {
    struct Vertex {
        /// x, y, u and v.
        std::array<float, 4> at;
        /// 1 where it moves with the far side.
        std::array<float, 4> follows;
        ImU32 color_mask;
    };

    std::array<std::uint32_t, sizeof(Shape) / sizeof(std::uint32_t)> shape;
    /// 0 for a shape that cannot be kept.
    int vertex_count;
    int index_count;
    std::array<Vertex, 112> vertices;
    std::array<ImDrawIdx, 504> indices;
};

struct Stencils::Kept {
    std::array<Stencil, 16> stencils;
    std::size_t oldest;
};

Stencils::InUse::InUse(Stencils& stencils) : outer_(stencils_in_use) {
    if (!stencils.kept_) stencils.kept_ = std::make_shared<Kept>();
    stencils_in_use = stencils.kept_.get();
}

Stencils::InUse::~InUse() { stencils_in_use = outer_; }

namespace {

struct Ink {
    ImDrawList& list;
    ImU32 color;
};

Ink ink_for(ImU32 color) {
    const ImGuiContext& g = *ImGui::GetCurrentContext();
    return {*g.CurrentWindow->DrawList, g.Style.Alpha >= 1 ? color : ImGui::GetColorU32(color)};
}

void draw_with_imgui(ImDrawList& list, const Shape& shape, const Rect& rect, ImU32 color) {
    if (shape.kind == ShapeKind::rect) return list.AddRectFilled(rect.min(), rect.max(), color, shape.rounding);
    if (shape.kind == ShapeKind::disc) return list.AddCircleFilled(rect.center(), shape.rounding, color);
    const float half = shape.thickness / 2;
    list.PathRect({rect.x + half, rect.y + half}, {rect.max().x - half, rect.max().y - half},
                  std::max(0.0F, shape.rounding - half));
#if IMGUI_VERSION_NUM >= 19276
    list.PathStroke(color, shape.thickness, ImDrawFlags_Closed);
#else
    list.PathStroke(color, ImDrawFlags_Closed, shape.thickness);
#endif
}

/// Draws the shape in white at the origin, copies it, and takes it back out of the list.
void cut_stencil(Stencil& stencil, ImDrawList& list, const Shape& shape) {
    const int first_vertex = list.VtxBuffer.Size;
    const int first_index = list.IdxBuffer.Size;
    draw_with_imgui(list, shape, {0, 0, shape.size.x, shape.size.y}, IM_COL32_WHITE);
    const int vertices = list.VtxBuffer.Size - first_vertex;
    const int indices = list.IdxBuffer.Size - first_index;
    list._VtxCurrentIdx -= vertices;
    std::memcpy(stencil.shape.data(), &shape, sizeof(shape));
    bool can_be_kept = vertices <= std::ssize(stencil.vertices) && indices <= std::ssize(stencil.indices);
    for (int i = 0; can_be_kept && i < vertices; ++i) {
        const ImDrawVert& drawn = list.VtxBuffer[first_vertex + i];
        can_be_kept = drawn.col == IM_COL32_WHITE || drawn.col == (IM_COL32_WHITE & ~IM_COL32_A_MASK);
        stencil.vertices[i] = {
            {drawn.pos.x, drawn.pos.y, drawn.uv.x, drawn.uv.y},
            {drawn.pos.x > shape.size.x / 2 ? 1.0F : 0.0F, drawn.pos.y > shape.size.y / 2 ? 1.0F : 0.0F},
            drawn.col};
    }
    for (int i = 0; can_be_kept && i < indices; ++i)
        stencil.indices[i] = static_cast<ImDrawIdx>(list.IdxBuffer[first_index + i] - list._VtxCurrentIdx);
    stencil.vertex_count = can_be_kept ? vertices : 0;
    stencil.index_count = indices;
    list.PrimUnreserve(indices, vertices);
}

const Stencil& stencil_for(Stencils::Kept& kept, ImDrawList& list, const Shape& shape) {
    for (const Stencil& stencil : kept.stencils) {
        // NOLINTNEXTLINE(*-memory-comparison)
        if (std::memcmp(stencil.shape.data(), &shape, sizeof(shape)) == 0) return stencil;
    }
    Stencil& stencil = kept.stencils[kept.oldest++ % kept.stencils.size()];
    cut_stencil(stencil, list, shape);
    return stencil;
}

void add_shape(ShapeKind kind, const Rect& rect, ImU32 given_color, float rounding, float thickness) {
    const auto [list, color] = ink_for(given_color);
    if ((color & IM_COL32_A_MASK) == 0) return;
    // From this size on, only the straight sides grow.
    const float least = 2 * (rounding + thickness) + 4;
    const ImDrawListSharedData& shared = *list._Data;
    const Shape shape{kind,
                      rounding,
                      thickness,
                      {std::min(rect.width, least), std::min(rect.height, least)},
                      list.Flags,
                      list._FringeScale,
                      shared.ArcFastRadiusCutoff,
                      shared.TexUvWhitePixel,
                      shared.TexUvLines != nullptr ? shared.TexUvLines[1] : ImVec4()};
    if (stencils_in_use == nullptr) return draw_with_imgui(list, shape, rect, color);
    const Stencil& stencil = stencil_for(*stencils_in_use, list, shape);
    if (stencil.vertex_count == 0) return draw_with_imgui(list, shape, rect, color);

    list.PrimReserve(stencil.index_count, stencil.vertex_count);
    copy_indices(std::span(stencil.indices).first(stencil.index_count), list._VtxCurrentIdx, list._IdxWritePtr);
    const std::array<float, 4> corner{rect.x, rect.y};
    const std::array<float, 4> more{rect.width - shape.size.x, rect.height - shape.size.y};
    ImDrawVert* out = list._VtxWritePtr;
    for (const Stencil::Vertex& vertex : std::span(stencil.vertices).first(stencil.vertex_count)) {
        // The position and the texel as one vector, which compilers see.
        std::array<float, 4> moved{};
        for (std::size_t i = 0; i < moved.size(); ++i)
            moved[i] = corner[i] + vertex.at[i] + vertex.follows[i] * more[i];
        out->pos = {moved[0], moved[1]};
        out->uv = {moved[2], moved[3]};
        out->col = color & vertex.color_mask;
        ++out;
    }
    list._VtxWritePtr = out;
    list._IdxWritePtr += stencil.index_count;
    list._VtxCurrentIdx += stencil.vertex_count;
}

/// Reserves room for some quads, all of which must be added, and tells the list at the end.
class QuadWriter {
public:
    QuadWriter(ImDrawList& list, int quads) : list_(list) {
        list.PrimReserve(6 * quads, 4 * quads);
        vertex_ = list.VtxBuffer.Data + (list.VtxBuffer.Size - 4 * quads);
        index_ = list.IdxBuffer.Data + (list.IdxBuffer.Size - 6 * quads);
        next_ = list._VtxCurrentIdx;
    }
    ~QuadWriter() {
        list_._VtxWritePtr = vertex_;
        list_._IdxWritePtr = index_;
        list_._VtxCurrentIdx = next_;
    }
    QuadWriter(const QuadWriter&) = delete;
    QuadWriter& operator=(const QuadWriter&) = delete;

    /// Each has the left, the top, the right and the bottom.
    void add(ImVec4 place, ImVec4 texels, ImU32 color) {
        put({place.x, place.y}, {texels.x, texels.y}, color);
        put({place.z, place.y}, {texels.z, texels.y}, color);
        put({place.z, place.w}, {texels.z, texels.w}, color);
        put({place.x, place.w}, {texels.x, texels.w}, color);
        add_triangle(next_, next_ + 1, next_ + 2);
        add_triangle(next_, next_ + 2, next_ + 3);
        next_ += 4;
    }

private:
    void put(ImVec2 position, ImVec2 texel, ImU32 color) {
        vertex_->pos = position;
        vertex_->uv = texel;
        vertex_->col = color;
        ++vertex_;
    }

    void add_triangle(unsigned first, unsigned second, unsigned third) {
        *index_++ = static_cast<ImDrawIdx>(first);
        *index_++ = static_cast<ImDrawIdx>(second);
        *index_++ = static_cast<ImDrawIdx>(third);
    }

    ImDrawList& list_;
    ImDrawVert* vertex_ = nullptr;
    ImDrawIdx* index_ = nullptr;
    unsigned next_ = 0;
};

}  // namespace

void copy_indices(std::span<const ImDrawIdx> indices, unsigned first_vertex, ImDrawIdx* out) {
    // In blocks of a fixed size, which compilers turn into vector instructions.
    const auto base = static_cast<ImDrawIdx>(first_vertex);
    std::array<ImDrawIdx, 8> block{};
    std::size_t i = 0;
    for (; i + block.size() <= indices.size(); i += block.size()) {
        for (std::size_t k = 0; k < block.size(); ++k) block[k] = static_cast<ImDrawIdx>(base + indices[i + k]);
        std::memcpy(out + i, block.data(), sizeof(block));
    }
    for (; i < indices.size(); ++i) out[i] = static_cast<ImDrawIdx>(base + indices[i]);
}

void add_rect(const Rect& rect, ImU32 color, float rounding) {
    if (rounding >= 0.5F) return add_shape(ShapeKind::rect, rect, color, rounding, 0);
    const Ink ink = ink_for(color);
    if ((ink.color & IM_COL32_A_MASK) == 0) return;
    const ImVec2 white = ink.list._Data->TexUvWhitePixel;
    QuadWriter(ink.list, 1)
        .add({rect.x, rect.y, rect.max().x, rect.max().y}, {white.x, white.y, white.x, white.y}, ink.color);
}

void add_outline(const Rect& rect, ImU32 color, float rounding, float thickness) {
    add_shape(ShapeKind::outline, rect, color, rounding, thickness);
}

void add_disc(ImVec2 center, float radius, ImU32 color) {
    add_shape(ShapeKind::disc, {center.x - radius, center.y - radius, 2 * radius, 2 * radius}, color, radius, 0);
}

#if IMGUI_VERSION_NUM >= 19198

bool add_ascii(ImFont* font, float size, const Rect& line, ImU32 given_color, std::string_view text) {
    const auto [list, color] = ink_for(given_color);
    const ImVec4& clip = list._CmdHeader.ClipRect;
    const bool is_inside = line.x >= clip.x && line.max().x <= clip.z && line.y <= clip.w && line.max().y >= clip.y;
    const int most_quads = static_cast<int>(text.size());
    if (!is_inside || (color & IM_COL32_A_MASK) == 0 || !has_room_in(list, 8 * most_quads)) return false;
    const ImFontBaked& baked = *font->GetFontBaked(size);
    if (baked.Size != size) return false;
    const std::span<const ImU16> numbers(baked.IndexLookup.Data, std::min(baked.IndexLookup.Size, 0x7F));
    const std::span<const ImFontGlyph> glyphs(baked.Glyphs.Data, baked.Glyphs.Size);
    int quads = 0;
    for (const unsigned char code : text) {
        // A glyph that is not loaded has a number past the end.
        if (code < ' ' || code >= numbers.size() || numbers[code] >= glyphs.size()) return false;
        const ImFontGlyph& glyph = glyphs[numbers[code]];
        if (glyph.Colored) return false;
        quads += glyph.Visible;
    }
    QuadWriter writer(list, quads);
    // On whole pixels, as ImGui has it.
    float x = static_cast<float>(static_cast<int>(line.x));
    const auto y = static_cast<float>(static_cast<int>(line.y));
    for (const unsigned char code : text) {
        const ImFontGlyph& glyph = glyphs[numbers[code]];
        if (glyph.Visible)
            writer.add({x + glyph.X0, y + glyph.Y0, x + glyph.X1, y + glyph.Y1},
                       {glyph.U0, glyph.V0, glyph.U1, glyph.V1}, color);
        x += glyph.AdvanceX;
    }
    return true;
}

#else

bool add_ascii(ImFont* /*font*/, float /*size*/, const Rect& /*line*/, ImU32 /*color*/, std::string_view /*text*/) {
    return false;
}

#endif

}  // namespace ima2ui::detail
