#pragma once

#include <imgui.h>

#include <filesystem>

struct GLFWwindow;

namespace ima2ui::app {

/// GLFW, a window with an OpenGL context, and ImGui's OpenGL backend for the current ImGui context.
class Graphics {
public:
    enum class Kind : std::uint8_t { window, offscreen };

    /// True if there is a display to open a window on.
    static bool has_display();

    /// Offscreen it needs no display.
    Graphics(Kind kind, ImVec2 size);
    ~Graphics();
    Graphics(const Graphics&) = delete;
    Graphics& operator=(const Graphics&) = delete;

    /// The OpenGL backend for another ImGui context, the current one, which draws with this OpenGL context meanwhile.
    class Guest {
    public:
        Guest();
        ~Guest();
        Guest(const Guest&) = delete;
        Guest& operator=(const Guest&) = delete;
    };

    GLFWwindow* window() const { return window_; }
    /// These draw the frame that ImGui rendered last.
    void present();
    static void save_png(const std::filesystem::path& path);

private:
    GLFWwindow* window_ = nullptr;
};

/// The longest side of a picture, in pixels.
constexpr float picture_side = 16384;

}  // namespace ima2ui::app
