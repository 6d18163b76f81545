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

/// True if what was there differed.
template <typename Item>
bool copy_if_other(std::span<const Item> from, Item* to) {
    if (from.empty() || std::memcmp(to, from.data(), from.size_bytes()) == 0) return false;
    std::memcpy(to, from.data(), from.size_bytes());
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

void DrawLists::before_frame() {
    if (lent_ != nullptr) vertices_.swap(*std::exchange(lent_, nullptr));
}

bool DrawLists::take_vertices(const ImDrawData& frame) {
    bool has_changed = vertices_.Size != frame.TotalVtxCount;
    const auto lists = detail::lists_of(frame);
    if (lists.size() == 1) {
        lent_ = &lists[0]->VtxBuffer;
        return has_changed ||
               (!lent_->empty() && std::memcmp(vertices_.Data, lent_->Data, lent_->size_in_bytes()) != 0);
    }
    vertices_.resize(frame.TotalVtxCount, {});
    ImDrawVert* next = vertices_.Data;
    for (const ImDrawList* list : lists) {
        has_changed |= copy_if_other<ImDrawVert>({list->VtxBuffer.begin(), list->VtxBuffer.end()}, next);
        next += list->VtxBuffer.Size;
    }
    return has_changed;
}

bool DrawLists::take_indices(std::span<const ImDrawIdx> given, IndexRun run, bool has_new_vertices) {
    if (runs_.size() == commands_.size()) runs_.emplace_back();
    const bool has_moved = std::exchange(runs_[commands_.size()], run) != run;
    // Nothing that we draw joins the same vertices in two ways.
    if (!has_moved && !has_new_vertices) return false;
    if (!copy_if_other(given, &given_indices_[run.first]) && !has_moved) return false;
    const auto in_frame = [base = run.first_vertex](ImDrawIdx index) { return base + index; };
    std::ranges::transform(given, &indices_[run.first], in_frame);
    return true;
}

bool DrawLists::take(std::span<const ima2ui_picture> pictures) {
    take_texture_updates();
    const ImDrawData& frame = *ImGui::GetDrawData();
    const bool has_new_vertices = take_vertices(frame);
    bool has_changed = has_new_vertices || size_.x != frame.DisplaySize.x || size_.y != frame.DisplaySize.y;
    size_ = frame.DisplaySize;
    indices_.resize(frame.TotalIdxCount);
    given_indices_.resize(frame.TotalIdxCount);
    std::swap(commands_, earlier_commands_);
    commands_.clear();

    std::uint32_t first_vertex = 0;
    std::uint32_t first_index = 0;
    detail::Sampling sampling = detail::Sampling::linear;
    for (const ImDrawList* list : detail::lists_of(frame)) {
        for (const ImDrawCmd& given : list->CmdBuffer) {
            sampling = detail::sampling_set_by(given).value_or(sampling);
            if (given.UserCallback != nullptr || given.ElemCount == 0) continue;
            ima2ui_command command = command_for(given, size_, pictures);
            if (command.clip_width <= 0 || command.clip_height <= 0) continue;
            if (sampling == detail::Sampling::nearest) command.flags |= IMA2UI_COMMAND_NEAREST;
            command.first_index = first_index;
            has_changed |=
                take_indices({list->IdxBuffer.Data + given.IdxOffset, given.ElemCount},
                             {first_index, given.ElemCount, first_vertex + given.VtxOffset}, has_new_vertices);
            first_index += given.ElemCount;
            commands_.push_back(command);
        }
        first_vertex += list->VtxBuffer.Size;
    }
    index_count_ = first_index;
    runs_.resize(commands_.size());
    const auto is_shown = [](const ima2ui_texture_update& update) { return update.action != IMA2UI_TEXTURE_DESTROY; };
    return has_changed || std::ranges::any_of(texture_updates_, is_shown) ||
           !std::ranges::equal(commands_, earlier_commands_, {}, members_of, members_of);
}

void DrawLists::describe(ima2ui_frame& frame) const {
    frame.texture_updates = texture_updates_.data();
    frame.texture_update_count = texture_updates_.size();
    const ImVector<ImDrawVert>& vertices = lent_ != nullptr ? *lent_ : vertices_;
    frame.vertices = reinterpret_cast<const ima2ui_vertex*>(vertices.Data);
    frame.vertex_count = vertices.Size;
    frame.indices = indices_.data();
    frame.index_count = index_count_;
    frame.commands = commands_.data();
    frame.command_count = commands_.size();
}

}  // namespace ima2ui::c
