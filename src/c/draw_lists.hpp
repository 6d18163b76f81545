#pragma once

#include <ima2ui.h>

#include "renderer/imgui/imgui_backend.hpp"

namespace ima2ui::c {

/// ImGui's frame in the structs of the C API. It keeps them, and so can tell whether the next frame differs.
class DrawLists {
public:
    /// Before ImGui's next frame, and before its context goes.
    void before_frame();
    /// Takes the current context's frame. A foreign texture is an index into `pictures`, from 1. True if it has
    /// changed.
    bool take(std::span<const ima2ui_picture> pictures);
    void resend_textures() { requests_.start_over(); }
    void describe(ima2ui_frame& frame) const;

private:
    /// The indices of one command.
    struct IndexRun {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t first_vertex = 0;

        bool operator==(const IndexRun& other) const = default;
    };

    void take_texture_updates();
    /// These two give true if they have changed. The indices are those of the next command.
    bool take_vertices(const ImDrawData& frame);
    bool take_indices(std::span<const ImDrawIdx> given, IndexRun run, bool has_new_vertices);

    detail::TextureRequests requests_;
    std::vector<ima2ui_texture_update> texture_updates_;
    /// Where a frame is one list, the host reads ImGui's own vertices, and we swap them for ours afterwards.
    ImVector<ImDrawVert>* lent_ = nullptr;
    ImVector<ImDrawVert> vertices_;
    std::vector<std::uint32_t> indices_;
    /// As ImGui gave them, which is quicker to compare.
    std::vector<ImDrawIdx> given_indices_;
    std::vector<IndexRun> runs_;
    std::vector<ima2ui_command> commands_;
    std::vector<ima2ui_command> earlier_commands_;
    std::size_t index_count_ = 0;
    ImVec2 size_{};
};

}  // namespace ima2ui::c
