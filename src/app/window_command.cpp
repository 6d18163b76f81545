#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "src/app/commands.hpp"
#include "src/app/graphics.hpp"
#include "src/app/problems.hpp"
#include "src/app/viewer.hpp"

namespace ima2ui::app {
namespace {

/// After input, frames go on for long enough to show a tooltip. Then the window sleeps.
constexpr double awake_seconds = 1;

void run_frames(Graphics& graphics, Viewer& viewer, MediaLibrary& media) {
    double last_event = glfwGetTime();
    while (glfwWindowShouldClose(graphics.window()) == GLFW_FALSE) {
        ImGui_ImplOpenGL3_NewFrame();
        // The backend would put the mouse back where it really is.
        ImGui::GetIO().SetAppAcceptingEvents(viewer.user_has_mouse());
        ImGui_ImplGlfw_NewFrame();
        ImGui::GetIO().SetAppAcceptingEvents(true);
        ImGui::NewFrame();
        const bool is_busy = viewer.draw() || ImGui::IsAnyItemActive();
        ImGui::Render();
        media.end_frame();
        graphics.present();
        if (is_busy || media.is_loading() || media.is_animating()) last_event = glfwGetTime();
        if (glfwGetTime() - last_event < awake_seconds) {
            glfwWaitEventsTimeout(1.0 / 240);
        } else {
            glfwWaitEvents();
            last_event = glfwGetTime();
        }
    }
}

}  // namespace

int window_command(const Settings& given, bool plain) {
    Settings settings = given;
    if (settings.source.empty()) settings.source = sample_files().at(0).string();
    if (!Graphics::has_display()) {
        const std::string picture = std::filesystem::absolute("ima2ui.png").string();
        const int status = render_command(settings, picture);
        print(stdout, "There is no display, so the picture is in " + picture + "\n");
        return status;
    }
    if (settings.source != "-" && !is_agent(settings) && !std::filesystem::exists(settings.source)) {
        throw Unusable("There is no file or command " + settings.source + ".");
    }

    Gui gui(settings.look);
    MediaLibrary media;
    const float scale = settings.look.scale;
    Graphics graphics(Graphics::Kind::window,
                      {(settings.width + (plain ? 0.0F : 240)) * scale, settings.height.value_or(800) * scale});
    ImGui_ImplGlfw_InitForOpenGL(graphics.window(), true);
    const std::shared_ptr<void> shut_down(nullptr, [](void*) { ImGui_ImplGlfw_Shutdown(); });
    Viewer viewer(settings, gui, media, plain, glfwPostEmptyEvent);
    run_frames(graphics, viewer, media);
    return 0;
}

}  // namespace ima2ui::app
