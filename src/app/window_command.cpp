#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "renderer/imgui/imgui_bridge.hpp"
#include "src/app/agent_source.hpp"
#include "src/app/commands.hpp"
#include "src/app/graphics.hpp"
#include "src/app/problems.hpp"
#include "src/app/system.hpp"
#include "src/app/viewer.hpp"

namespace ima2ui::app {
namespace {

/// After input, frames go on for long enough to show a tooltip. Then the window sleeps.
constexpr double awake_seconds = 1;
/// At least this many frames follow an input, however slow they are, so that its effects are drawn.
constexpr int awake_frames = 6;

/// Until an event comes, or the viewer has something new to show.
void sleep(Viewer& viewer) {
    while (const std::optional<double> patience = viewer.patience()) {
        const double start = glfwGetTime();
        glfwWaitEventsTimeout(*patience);
        if (glfwGetTime() - start < *patience || viewer.prepare()) return;
    }
    glfwWaitEvents();
}

void widen(GLFWwindow* window, float more) {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(window, &width, &height);
    glfwSetWindowSize(window, std::max(200, width + static_cast<int>(more)), height);
}

void run_frames(Graphics& graphics, Viewer& viewer, MediaLibrary& media) {
    double last_event = 0;
    int last_frame = 0;
    const auto stay_awake = [&] {
        last_event = glfwGetTime();
        last_frame = ImGui::GetFrameCount();
    };
    stay_awake();
    while (glfwWindowShouldClose(graphics.window()) == GLFW_FALSE) {
        viewer.prepare();
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        // A text field stays active while nobody types, so only a held mouse button counts.
        const bool is_busy = viewer.draw() || ImGui::IsAnyMouseDown() || detail::has_queued_input();
        ImGui::Render();
        media.end_frame();
        graphics.present();
        if (const std::optional<float> more = viewer.take_wanted_growth()) widen(graphics.window(), *more);
        if (is_busy || media.is_loading() || media.is_animating()) stay_awake();
        const double before = glfwGetTime();
        if (before - last_event < awake_seconds || ImGui::GetFrameCount() - last_frame < awake_frames) {
            constexpr double pause = 1.0 / 240;
            glfwWaitEventsTimeout(pause);
            if (glfwGetTime() - before < pause) stay_awake();
        } else {
            sleep(viewer);
            stay_awake();
        }
    }
}

/// Wide enough for the inspector's three panes.
ImVec2 window_size(const Settings& settings, WindowKind kind) {
    const float panes = kind == WindowKind::inspector ? Viewer::panes_width : 0;
    const float scale = settings.look.scale;
    return {(settings.width + panes) * scale, settings.height.value_or(800) * scale};
}

}  // namespace

int window_command(const Settings& given, WindowKind kind) {
    Settings settings = given;
    if (settings.source.empty()) settings.source = sample_files().at(0).string();
    if (!Graphics::has_display()) {
        if (settings.host)
            throw Unusable("There is no display. With --print, attach writes the timeline as a recording.");
        if (!settings.agent.session_file.empty()) throw Unusable("--session needs a window, and there is no display.");
        const std::string picture = std::filesystem::absolute("ima2ui.png").string();
        const int status = render_command(settings, picture);
        print(stdout, "There is no display, so the picture is in " + picture + "\n");
        return status;
    }
    if (settings.source != "-" && !settings.host && !is_agent(settings) &&
        !std::filesystem::exists(as_path(settings.source))) {
        throw Unusable("There is no file or command " + settings.source + ".");
    }

    Gui gui(settings.look);
    MediaLibrary media;
    Graphics graphics(window_size(settings, kind));
    ImGui_ImplGlfw_InitForOpenGL(graphics.window(), true);
    const std::shared_ptr<void> shut_down(nullptr, [](void*) { ImGui_ImplGlfw_Shutdown(); });
    const Viewer::Mode mode = kind == WindowKind::chat                   ? Viewer::Mode::chat
                              : kind == WindowKind::plain                ? Viewer::Mode::plain
                              : given.source.empty() && !is_agent(given) ? Viewer::Mode::gallery
                                                                         : Viewer::Mode::inspector;
    Viewer viewer(settings, gui, media, mode, glfwPostEmptyEvent);
    glfwSetWindowUserPointer(graphics.window(), &viewer);
    glfwSetDropCallback(graphics.window(), [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) static_cast<Viewer*>(glfwGetWindowUserPointer(window))->open(paths[0]);
    });
    run_frames(graphics, viewer, media);
    return 0;
}

}  // namespace ima2ui::app
