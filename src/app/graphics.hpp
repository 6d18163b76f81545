#pragma once

#include <imgui.h>

struct GLFWwindow;

namespace ima2ui::app {

/// GLFW, a window with an OpenGL context, and ImGui's OpenGL backend for the current ImGui context.
class Graphics {
public:
    /// True if there is a display to open a window on.
    static bool has_display();

    explicit Graphics(ImVec2 size);
    ~Graphics();
    Graphics(const Graphics&) = delete;
    Graphics& operator=(const Graphics&) = delete;

    GLFWwindow* window() const { return window_; }
    /// Draws the frame that ImGui rendered last.
    void present();

private:
    GLFWwindow* window_ = nullptr;
};

}  // namespace ima2ui::app
