#pragma once

#include <ima2ui/catalog.hpp>
#include <ima2ui/client.hpp>

namespace ima2ui {

namespace detail {
struct Views;
}

struct Skin;

struct RendererOptions {
    Fonts fonts{};
    MediaHooks media{};
    /// Changes tokens after they were derived from the current style. A surface's `primaryColor` comes after it.
    std::function<void(Theme&)> adjust_theme{};
    /// Stands in for a component that has not arrived or cannot be used.
    WidgetFactory placeholder{};
    /// It must outlive the renderer, and may change between frames. `adjust_theme` comes after it.
    const Skin* skin = nullptr;
};

/// The room for one surface, in pixels.
struct Room {
    /// 0 for what is left of the window's width.
    float width = 0;
    float min_height = 0;
    /// Lists shrink and scroll to keep within it. What still does not fit is left to the window's scrollbar.
    float max_height = std::numeric_limits<float>::infinity();
};

/// Draws a client's surfaces, on the client's thread and in one ImGui context. The client must outlive it.
/// It caches one layout of each surface, so use a second Renderer to show a surface in two places.
class Renderer {
public:
    explicit Renderer(Client& client, RendererOptions options = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Draws every surface at the cursor of the current window, in the order of their creation. After each, the
    /// user's edits are applied and the client's callbacks run.
    void draw(const Room& room = {});
    /// Draws one surface, as one ImGui item. False if it has nothing to show yet, or does not exist.
    bool draw(std::string_view surface_id, const Room& room = {});
    /// In place of `RendererOptions::skin`. Null is the host's own look.
    void set_skin(const Skin* skin);

private:
    friend struct detail::Views;
    std::unique_ptr<detail::Views> views_;
};

}  // namespace ima2ui
