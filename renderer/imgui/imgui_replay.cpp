#include "renderer/imgui/imgui_replay.hpp"

#include <algorithm>

#include "renderer/imgui/imgui_shapes.hpp"

namespace ima2ui::detail {
namespace {

bool uses_lists_texture(const ImDrawCmd& command, const ImDrawList& list) {
#if IMGUI_VERSION_NUM >= 19198
    const ImTextureRef& own = list._CmdHeader.TexRef;
    return command.TexRef._TexData == own._TexData && command.TexRef._TexID == own._TexID;
#else
    return command.TextureId == list._CmdHeader.TextureId;
#endif
}

}  // namespace

void DrawnPart::begin(const ImDrawList& list) {
    first_vertex_ = list.VtxBuffer.Size;
    first_index_ = list.IdxBuffer.Size;
    vertex_offset_ = list._CmdHeader.VtxOffset;
}

void DrawnPart::end(const ImDrawList& list, ImVec2 origin) {
    // One reservation must fit 16-bit indices.
    constexpr int most_vertices = 24'000;
    pieces_.clear();
    if (list.VtxBuffer.Size - first_vertex_ > most_vertices || list._CmdHeader.VtxOffset != vertex_offset_) return;
    for (int i = list.CmdBuffer.Size; i-- > 0;) {
        const ImDrawCmd& command = list.CmdBuffer[i];
        const auto start = static_cast<int>(command.IdxOffset);
        const int count = start + static_cast<int>(command.ElemCount) - std::max(start, first_index_);
        if (command.UserCallback != nullptr || (count > 0 && !uses_lists_texture(command, list))) return clear();
        if (count > 0) pieces_.push_back({command.ClipRect, count});
        if (start < first_index_) break;
    }
    std::ranges::reverse(pieces_);
    origin_ = origin;
    vertices_.assign(list.VtxBuffer.begin() + first_vertex_, list.VtxBuffer.end());
    indices_.assign(list.IdxBuffer.begin() + first_index_, list.IdxBuffer.end());
    for (ImDrawIdx& index : indices_) index = static_cast<ImDrawIdx>(index + vertex_offset_ - first_vertex_);
}

void DrawnPart::replay(ImDrawList& list, ImVec2 origin) const {
    const ImVec2 by(origin.x - origin_.x, origin.y - origin_.y);
    const ImDrawIdx* index = indices_.data();
    unsigned first_vertex = 0;
    for (const Piece& piece : pieces_) {
        const bool is_first = &piece == pieces_.data();
        list.PushClipRect({piece.clip.x + by.x, piece.clip.y + by.y}, {piece.clip.z + by.x, piece.clip.w + by.y});
        list.PrimReserve(piece.index_count, is_first ? vertex_count() : 0);
        if (is_first) {
            first_vertex = list._VtxCurrentIdx;
            list._VtxCurrentIdx += vertex_count();
            ImDrawVert* const end = std::ranges::copy(vertices_, list._VtxWritePtr).out;
            for (ImDrawVert* moved = list._VtxWritePtr; moved != end && (by.x != 0 || by.y != 0); ++moved)
                moved->pos = {moved->pos.x + by.x, moved->pos.y + by.y};
            list._VtxWritePtr = end;
        }
        copy_indices(std::span(index, piece.index_count), first_vertex, list._IdxWritePtr);
        list._IdxWritePtr += piece.index_count;
        index += piece.index_count;
        list.PopClipRect();
    }
}

std::uint64_t font_texture_stamp() {
#if IMGUI_VERSION_NUM >= 19198
    return ImGui::GetIO().Fonts->TexData->UniqueID;
#else
    // Building the atlas again makes the glyphs anew.
    const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    std::uint64_t stamp = reinterpret_cast<std::uintptr_t>(ImGui::GetFont()->Glyphs.Data) + atlas.TexHeight;
    for (const ImFont* font : atlas.Fonts) stamp += font->Glyphs.Size;
    return stamp;
#endif
}

}  // namespace ima2ui::detail
