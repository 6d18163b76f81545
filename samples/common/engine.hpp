#pragma once

// As much of an engine as the samples need: a window with ImGui in it, and meshes drawn into textures.

#include <ima2ui/fonts.hpp>

#include <functional>

#include "samples/common/geometry.hpp"

namespace sample {

/// Opens a window and calls `play`, which calls `next_frame` for as long as that is true. Returns the exit status.
int run(const char* title, const std::function<void(const ima2ui::Fonts&)>& play);
/// Shows the last frame and begins another. False once the user has closed the window. `before_showing` runs between
/// ImGui's `Render` and the backend's.
bool next_frame(const std::function<void()>& before_showing = {});

/// A mesh and a texture to draw it into. Its memory goes with the window.
class View {
public:
    View();

    void set_mesh(const Mesh& mesh);
    /// Far things fade into the colour of the sky.
    ImTextureRef draw(const Camera& camera, ImVec2 size, ImU32 sky);

private:
    unsigned program_ = 0;
    unsigned vertex_array_ = 0;
    unsigned buffer_ = 0;
    unsigned framebuffer_ = 0;
    unsigned texture_ = 0;
    unsigned depth_ = 0;
    int vertex_count_ = 0;
    ImVec2 size_;
};

}  // namespace sample
