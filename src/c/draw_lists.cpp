#include "src/c/draw_lists.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::c {
namespace {

static_assert(sizeof(ImDrawVert) == sizeof(ima2ui_vertex) && offsetof(ImDrawVert, uv) == offsetof(ima2ui_vertex, u) &&
                  offsetof(ImDrawVert, col) == offsetof(ima2ui_vertex, r) && IM_COL32_R_SHIFT == 0,
              "The C API needs an ImGui with the default layout of vertices and colours.");

/// These two give true if what was there differed.
bool copy_vertices(const ImVector<ImDrawVert>& from, ima2ui_vertex* to) {
    const std::size_t bytes = from.size_in_bytes();
    if (bytes == 0 || std::memcmp(to, from.Data, bytes) == 0) return false;
    std::memcpy(to, from.Data, bytes);
    return true;
}

bool copy_indices(std::span<const ImDrawIdx> from, std::uint32_t first_vertex, std::uint32_t* to) {
    std::uint32_t difference = 0;
    for (std::size_t i = 0; i < from.size(); ++i) difference |= to[i] ^ (first_vertex + from[i]);
    if (difference == 0) return false;
    for (std::size_t i = 0; i < from.size(); ++i) to[i] = first_vertex + from[i];
    return true;
}

/// With its scissor and its texture.
ima2ui_command command_for(const ImDrawCmd& given, ImVec2 size, std::span<const ima2ui_picture> pictures) {
    const auto within = [](float at, float side) { return at > 0 ? static_cast<std::int32_t>(std::min(at, side)) : 0; };
    const detail::CommandTexture texture = detail::texture_of(given);
    ima2ui_command command{.texture = texture.is_foreign ? pictures[texture.id - 1].texture : texture.id,
                           .flags = texture.is_foreign ? std::uint32_t{IMA2UI_COMMAND_HOST_TEXTURE} : 0,
                           .index_count = given.ElemCount,
                           .clip_x = within(given.ClipRect.x, size.x),
                           .clip_y = within(given.ClipRect.y, size.y)};
    command.clip_width = within(given.ClipRect.z, size.x) - command.clip_x;
    command.clip_height = within(given.ClipRect.w, size.y) - command.clip_y;
    return command;
}

auto members_of(const ima2ui_command& one) {
    return std::tie(one.texture, one.flags, one.index_count, one.clip_x, one.clip_y, one.clip_width, one.clip_height);
}

}  // namespace

void DrawLists::take_texture_updates() {
    static_assert(static_cast<int>(detail::TextureRequest::Kind::destroy) == IMA2UI_TEXTURE_DESTROY);
    texture_updates_.clear();
    for (const detail::TextureRequest& request : requests_.take()) {
        texture_updates_.push_back({request.id, static_cast<ima2ui_texture_action>(request.kind), request.pixels.width,
                                    request.pixels.height, request.x, request.y, request.width, request.height,
                                    request.pixels.bytes});
    }
}

bool DrawLists::take(std::span<const ima2ui_picture> pictures) {
    take_texture_updates();
    const ImDrawData& frame = *ImGui::GetDrawData();
    bool has_changed = size_.x != frame.DisplaySize.x || size_.y != frame.DisplaySize.y;
    size_ = frame.DisplaySize;
    vertices_.resize(frame.TotalVtxCount);
    indices_.resize(frame.TotalIdxCount);
    std::swap(commands_, earlier_commands_);
    commands_.clear();

    std::uint32_t first_vertex = 0;
    std::uint32_t first_index = 0;
    detail::Sampling sampling = detail::Sampling::linear;
    for (const ImDrawList* list : detail::lists_of(frame)) {
        has_changed |= copy_vertices(list->VtxBuffer, vertices_.data() + first_vertex);
        for (const ImDrawCmd& given : list->CmdBuffer) {
            sampling = detail::sampling_set_by(given).value_or(sampling);
            if (given.UserCallback != nullptr || given.ElemCount == 0) continue;
            ima2ui_command command = command_for(given, size_, pictures);
            if (command.clip_width <= 0 || command.clip_height <= 0) continue;
            if (sampling == detail::Sampling::nearest) command.flags |= IMA2UI_COMMAND_NEAREST;
            command.first_index = first_index;
            has_changed |= copy_indices({list->IdxBuffer.Data + given.IdxOffset, given.ElemCount},
                                        first_vertex + given.VtxOffset, indices_.data() + first_index);
            first_index += given.ElemCount;
            commands_.push_back(command);
        }
        first_vertex += list->VtxBuffer.Size;
    }
    index_count_ = first_index;
    const auto is_shown = [](const ima2ui_texture_update& update) { return update.action != IMA2UI_TEXTURE_DESTROY; };
    return has_changed || std::ranges::any_of(texture_updates_, is_shown) ||
           !std::ranges::equal(commands_, earlier_commands_, {}, members_of, members_of);
}

void DrawLists::describe(ima2ui_frame& frame) const {
    frame.texture_updates = texture_updates_.data();
    frame.texture_update_count = texture_updates_.size();
    frame.vertices = vertices_.data();
    frame.vertex_count = vertices_.size();
    frame.indices = indices_.data();
    frame.index_count = index_count_;
    frame.commands = commands_.data();
    frame.command_count = commands_.size();
}

}  // namespace ima2ui::c
