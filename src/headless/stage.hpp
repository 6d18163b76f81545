#pragma once

#include "src/headless/look.hpp"
#include "src/headless/steps.hpp"

namespace ima2ui::app {

/// Makes the next window the whole display, with `margin` around its content, and begins it.
void begin_whole_window(const char* name, float margin, ImGuiWindowFlags flags = 0);

/// A window without a display, which shows a client's surfaces. It makes ImGui frames, and needs no OpenGL.
class Stage {
public:
    Stage(Client& client, const Look& look, RendererOptions options = {});

    /// These are in pixels. The margin lies between the display's edge and the surfaces.
    ImVec2 display{480, 800};
    float margin = 0;
    Room room;

    void frame(const std::function<void()>& after_surfaces = {});
    /// The first frame is right already, but a host's widgets take a second to find their size.
    void settle();
    std::optional<Error> play(const UserStep& step);

    /// Of all surfaces and the margins, on the last frame.
    float content_height() const { return content_height_; }
    Renderer& renderer() { return renderer_; }
    Gui& gui() { return gui_; }

private:
    Gui gui_;
    Renderer renderer_;
    float content_height_ = 0;
};

}  // namespace ima2ui::app
