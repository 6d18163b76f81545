#pragma once

#include "src/headless/gui_context.hpp"
#include "src/headless/steps.hpp"

namespace ima2ui::headless {

/// Makes the next window the whole display, with `margin` around its content, and begins it.
void begin_whole_window(const char* name, float margin, ImGuiWindowFlags flags = 0);
/// From the top of that window to below its last item, with the margin.
float height_so_far(float margin);

/// A window without a display, which shows a client's surfaces. It makes ImGui frames, and needs no OpenGL.
class Stage {
public:
    Stage(Client& client, std::unique_ptr<GuiContext> gui, RendererOptions options = {});

    /// These are in pixels. The margin lies between the display's edge and the surfaces.
    ImVec2 display{480, 800};
    float margin = 0;
    Room room;

    void frame(const std::function<void()>& after_surfaces = {});
    /// Draws two frames, since a host's widgets know their size only on the second.
    void settle();
    std::optional<Error> play(const UserStep& step);
    /// The same for a step as a stream has it. It passes over an expectation.
    std::optional<Error> play_written(const Value& written);

    /// Of all surfaces and the margins, on the last frame.
    float content_height() const { return content_height_; }
    Renderer& renderer() { return renderer_; }
    GuiContext& gui() { return *gui_; }

private:
    std::unique_ptr<GuiContext> gui_;
    Renderer renderer_;
    float content_height_ = 0;
};

}  // namespace ima2ui::headless
