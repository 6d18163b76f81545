// An agent's panel in a stock ImGui program. Only the marked lines are about ImA2UI.

#include <ima2ui/ima2ui.hpp>

#include <glad/glad.h>

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdio>

// What an agent would send, over a socket or a pipe.
constexpr const char* from_agent = R"(
{"version": "v0.9", "createSurface": {"surfaceId": "rename",
  "catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}
{"version": "v0.9", "updateComponents": {"surfaceId": "rename", "components": [
  {"id": "root", "component": "Column", "children": ["hint", "name", "save"]},
  {"id": "hint", "component": "Text", "text": "**Cube.014** could use a better name."},
  {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"}},
  {"id": "label", "component": "Text", "text": "Rename"},
  {"id": "save", "component": "Button", "child": "label", "variant": "primary",
   "action": {"event": {"name": "rename", "context": {"name": {"path": "/name"}}}}}]}}
{"version": "v0.9", "updateDataModel": {"surfaceId": "rename", "path": "/name", "value": "harbour_crate"}}
)";

void send_to_agent(const ima2ui::Outbound& message) {
    std::puts(message.json().c_str());
    std::fflush(stdout);
}

int main() {
    GLFWwindow* window = glfwInit() == GLFW_TRUE ? glfwCreateWindow(400, 240, "Minimal", nullptr, nullptr) : nullptr;
    if (window == nullptr) {
        std::fputs("Cannot open a window.\n", stderr);
        return 2;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress));
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init();

    // ImA2UI, once:
    ima2ui::Client client({.catalogs = {ima2ui::basic_catalog()}, .on_message = send_to_agent});
    ima2ui::Renderer renderer(client);
    client.post(from_agent);  // From any thread, in chunks of any size.

    while (glfwWindowShouldClose(window) == GLFW_FALSE) {
        glfwPollEvents();
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        ImGui::SetNextWindowSize({280, 130}, ImGuiCond_Once);

        // ImA2UI, on each frame:
        client.update();
        ImGui::Begin("Assistant");
        renderer.draw();
        ImGui::End();

        ImGui::Render();
        glClearColor(0.2F, 0.23F, 0.28F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
    }

    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}
