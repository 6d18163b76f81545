#pragma once

#include <ima2ui.h>

#include "renderer/imgui/imgui_backend.hpp"

namespace ima2ui::c {

/// ImGui's frame in the structs of the C API. It keeps them, and so can tell whether the next frame differs.
class DrawLists {
public:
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
    /// For the next command. True if they have changed.
    bool take_indices(std::span<const ImDrawIdx> given, IndexRun run);

    detail::TextureRequests requests_;
    std::vector<ima2ui_texture_update> texture_updates_;
    std::vector<ima2ui_vertex> vertices_;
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
