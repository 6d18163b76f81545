#include "src/app/graphics.hpp"

#include <glad/glad.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_opengl3.h>
#include <png.h>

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

void draw_frame(int width, int height) {
    const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    glViewport(0, 0, width, height);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

/// Rows of RGB, from the bottom up.
std::vector<unsigned char> draw_to_pixels(int width, int height) {
    GLuint framebuffer = 0;
    GLuint color = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &color);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    std::vector<unsigned char> pixels;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
        draw_frame(width, height);
        pixels.resize(std::size_t{3} * width * height);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteRenderbuffers(1, &color);
    glDeleteFramebuffers(1, &framebuffer);
    if (pixels.empty())
        throw Unusable("OpenGL cannot draw a picture of " + std::to_string(width) + " by " + std::to_string(height) +
                       " pixels.");
    return pixels;
}

}  // namespace

bool Graphics::has_display() {
    glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
    const bool has_one = glfwInit() == GLFW_TRUE && glfwGetPlatform() != GLFW_PLATFORM_NULL;
    glfwTerminate();
    return has_one;
}

Graphics::Graphics(Kind kind, ImVec2 size) {
    const bool is_offscreen = kind == Kind::offscreen;
    glfwInitHint(GLFW_PLATFORM, is_offscreen ? GLFW_PLATFORM_NULL : GLFW_ANY_PLATFORM);
    if (glfwInit() != GLFW_TRUE) give_up("Cannot start GLFW");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    if (is_offscreen) glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
    window_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "ImA2UI", nullptr, nullptr);
    if (window_ == nullptr) give_up("Cannot make an OpenGL 3.3 context");
    glfwMakeContextCurrent(window_);
    if (gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) == 0 ||
        !ImGui_ImplOpenGL3_Init("#version 330")) {
        give_up("Cannot load OpenGL");
    }
    if (!is_offscreen) glfwSwapInterval(1);
    ImGui_ImplOpenGL3_NewFrame();
}

Graphics::~Graphics() {
    ImGui_ImplOpenGL3_Shutdown();
    glfwTerminate();
}

Graphics::Guest::Guest() {
    if (!ImGui_ImplOpenGL3_Init("#version 330")) throw Unusable("Cannot load OpenGL.");
    ImGui_ImplOpenGL3_NewFrame();
}

// Shutting a backend down unloads the OpenGL functions that all of them share, until one starts a frame.
Graphics::Guest::~Guest() { ImGui_ImplOpenGL3_Shutdown(); }

void Graphics::present() {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    draw_frame(width, height);
    glfwSwapBuffers(window_);
}

void Graphics::save_png(const std::filesystem::path& path) {
    const ImDrawData& frame = *ImGui::GetDrawData();
    const auto width = static_cast<int>(frame.DisplaySize.x * frame.FramebufferScale.x);
    const auto height = static_cast<int>(frame.DisplaySize.y * frame.FramebufferScale.y);
    const std::vector<unsigned char> pixels = draw_to_pixels(width, height);
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(height),
                    .format = PNG_FORMAT_RGB};
    if (png_image_write_to_file(&image, path.c_str(), 0, pixels.data(), -3 * width, nullptr) == 0) {
        throw Unusable("Cannot write " + path.string() + ": " + image.message + ".");
    }
}

}  // namespace ima2ui::app
