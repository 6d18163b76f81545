#pragma once

// A stock Dear ImGui window on GLFW and OpenGL, for the tutorials. Your engine has its own.

#include <glad/glad.h>

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdio>
#include <cstdlib>
#include <functional>

class Window {
public:
    explicit Window(const char* title)
        : window_(glfwInit() == GLFW_TRUE ? glfwCreateWindow(800, 480, title, nullptr, nullptr) : nullptr) {
        if (window_ == nullptr) {
            std::fputs("Cannot open a window.\n", stderr);
            std::exit(2);
        }
        glfwMakeContextCurrent(window_);
        glfwSwapInterval(1);
        gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress));
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui_ImplGlfw_InitForOpenGL(window_, true);
    }

    ~Window() {
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
        glfwTerminate();
    }

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Calls `frame` until the user closes the window. `before_drawing` runs between ImGui's Render and the backend's.
    void run(const std::function<void()>& frame, const std::function<void()>& before_drawing = {}) {
        ImGui_ImplOpenGL3_Init();
        while (glfwWindowShouldClose(window_) == GLFW_FALSE) {
            glfwPollEvents();
            ImGui_ImplOpenGL3_NewFrame();
            ImGui_ImplGlfw_NewFrame();
            ImGui::NewFrame();
            frame();
            ImGui::Render();
            if (before_drawing) before_drawing();
            glClearColor(0.13F, 0.16F, 0.2F, 1);
            glClear(GL_COLOR_BUFFER_BIT);
            ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
            glfwSwapBuffers(window_);
        }
        ImGui_ImplOpenGL3_Shutdown();
    }

private:
    GLFWwindow* window_;
};
