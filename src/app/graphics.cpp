#include "src/app/graphics.hpp"

#include <glad/glad.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_opengl3.h>

#include "src/app/settings.hpp"

namespace ima2ui::app {
namespace {

[[noreturn]] void give_up(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = what + (cause != nullptr ? ": " + std::string(cause) : "") + ".";
    glfwTerminate();
    throw Unusable(message);
}

}  // namespace

bool Graphics::has_display() {
    const bool has_one = glfwInit() == GLFW_TRUE && glfwGetPlatform() != GLFW_PLATFORM_NULL;
    glfwTerminate();
    return has_one;
}

Graphics::Graphics(ImVec2 size) {
    if (glfwInit() != GLFW_TRUE) give_up("Cannot start GLFW");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    window_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "ImA2UI", nullptr, nullptr);
    if (window_ == nullptr) give_up("Cannot make an OpenGL 3.3 context");
    glfwMakeContextCurrent(window_);
    if (gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) == 0 ||
        !ImGui_ImplOpenGL3_Init("#version 330")) {
        give_up("Cannot load OpenGL");
    }
    glfwSwapInterval(1);
    ImGui_ImplOpenGL3_NewFrame();
}

Graphics::~Graphics() {
    ImGui_ImplOpenGL3_Shutdown();
    glfwTerminate();
}

void Graphics::present() {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    glViewport(0, 0, width, height);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
}

}  // namespace ima2ui::app
