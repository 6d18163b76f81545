#include "samples/common/engine.hpp"

#include <glad/glad.h>

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>

#include "src/standalone/look.hpp"

namespace sample {
namespace {

// Upside down, since ImGui counts a texture's rows from the top.
constexpr const char* vertex_shader = R"(#version 330
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
uniform vec3 eye, right, up, forward;
out vec4 tint;
out float depth;
void main() {
    vec3 offset = position - eye;
    depth = dot(offset, forward);
    tint = color;
    gl_Position = vec4(dot(offset, right), -dot(offset, up), 1.001 * depth - 1.0, depth);
})";

constexpr const char* fragment_shader = R"(#version 330
uniform vec3 sky;
uniform float focus;
in vec4 tint;
in float depth;
out vec4 result;
void main() { result = vec4(mix(tint.rgb, sky, smoothstep(focus, 2.5 * focus + 40.0, depth)), tint.a); })";

void attach(GLuint program, GLenum kind, const char* source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

GLFWwindow* open_window(const char* title) {
    if (glfwInit() != GLFW_TRUE) return nullptr;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    return glfwCreateWindow(1280, 720, title, nullptr, nullptr);
}

}  // namespace

int run(const char* title, const std::function<void(const ima2ui::Fonts&)>& play) {
    GLFWwindow* window = open_window(title);
    if (window == nullptr) {
        std::fputs("Cannot open a window with OpenGL 3.3.\n", stderr);
        return 2;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress));
    {
        const ima2ui::standalone::Gui gui({});
        ImGui_ImplGlfw_InitForOpenGL(window, true);
        ImGui_ImplOpenGL3_Init("#version 330");
        play(gui.faces());
        ImGui_ImplGlfw_Shutdown();
    }
    glfwTerminate();
    return 0;
}

bool next_frame(const std::function<void()>& before_showing) {
    GLFWwindow* window = glfwGetCurrentContext();
    if (ImGui::GetFrameCount() > 0) {
        ImGui::Render();
        if (before_showing) before_showing();
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
    }
    glfwPollEvents();
    if (glfwWindowShouldClose(window) == GLFW_TRUE) {
        // It frees the textures, so it goes before those who own them.
        ImGui_ImplOpenGL3_Shutdown();
        return false;
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    return true;
}

View::View() : program_(glCreateProgram()) {
    attach(program_, GL_VERTEX_SHADER, vertex_shader);
    attach(program_, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program_);
    glGenFramebuffers(1, &framebuffer_);
    glGenTextures(1, &texture_);
    glGenRenderbuffers(1, &depth_);
    glGenBuffers(1, &buffer_);
    glGenVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* color_offset = reinterpret_cast<const void*>(offsetof(Vertex, color));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), color_offset);
}

void View::set_mesh(const Mesh& mesh) {
    vertex_count_ = static_cast<int>(mesh.size());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh.size() * sizeof(Vertex)), mesh.data(), GL_DYNAMIC_DRAW);
}

ImTextureRef View::draw(const Camera& camera, ImVec2 size, ImU32 sky) {
    const int width = std::max(1, static_cast<int>(size.x));
    const int height = std::max(1, static_cast<int>(size.y));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (size.x != size_.x || size.y != size_.y) {
        size_ = size;
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, width, height, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
        glBindRenderbuffer(GL_RENDERBUFFER, depth_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
    }
    const ImVec4 clear = ImGui::ColorConvertU32ToFloat4(sky);
    glViewport(0, 0, width, height);
    glClearColor(clear.x, clear.y, clear.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    glUseProgram(program_);
    const auto set = [&](const char* name, const Vec3& value) {
        glUniform3f(glGetUniformLocation(program_, name), value.x, value.y, value.z);
    };
    set("eye", camera.eye());
    set("right", camera.right() * (Camera::focal * static_cast<float>(height) / static_cast<float>(width)));
    set("up", camera.up() * Camera::focal);
    set("forward", camera.forward());
    set("sky", {clear.x, clear.y, clear.z});
    glUniform1f(glGetUniformLocation(program_, "focus"), camera.distance);
    for (const GLenum feature : {GL_DEPTH_TEST, GL_BLEND, GL_CULL_FACE}) glEnable(feature);
    glDepthFunc(GL_LEQUAL);
    glFrontFace(GL_CW);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(vertex_array_);
    glDrawArrays(GL_TRIANGLES, 0, vertex_count_);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return {static_cast<ImTextureID>(texture_)};
}

}  // namespace sample
