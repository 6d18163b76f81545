#pragma once

#include <ima2ui/renderer.hpp>

namespace ima2ui {

namespace detail {
struct OverlayReplay;
struct SurfaceView;
}  // namespace detail

enum class Anchor : std::uint8_t { top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };

/// Sizes are in pixels, and positions in ImGui's screen coordinates. All may change from frame to frame.
struct OverlayOptions {
    /// The corner or edge of the overlay that is pinned to the same one of `area`, or to `point` if there is one.
    Anchor anchor = Anchor::top_right;
    /// It stays within this, less the margin. By default the work area of the current viewport.
    std::optional<Rect> area{};
    std::optional<ImVec2> point{};
    ImVec2 margin{12, 12};
    /// Between these it is as large as its content. Past the second, lists shrink and then the whole scrolls.
    ImVec2 min_size{};
    ImVec2 max_size{std::numeric_limits<float>::infinity(), std::numeric_limits<float>::infinity()};

    /// Of all of it, and of the panel behind the surface. With 0 for the second there is no panel.
    float opacity = 1;
    float panel_opacity = 0.9F;
    /// It fades in when the surface arrives, and in and out as this changes.
    bool is_shown = true;
    float fade_seconds = 0.15F;

    /// A passive overlay takes no mouse, keyboard, gamepad or focus. An interactive one takes the focus at first and
    /// whenever no window has it, and the mouse over its panel or, if it has none, over its controls.
    bool is_interactive = false;
};

struct OverlayStatus {
    /// Where it is. Nothing if it has faded out, or if the surface has nothing to show.
    std::optional<Rect> rect{};
    /// The input that the game should leave alone on this frame. ImGui itself has no such flag for the gamepad.
    bool holds_mouse = false;
    bool holds_keyboard = false;
    bool holds_gamepad = false;
    /// The user pressed Escape or the gamepad's B, with no edit, list or dialog left to leave.
    bool wants_to_close = false;
};

/// Shows one surface over a game. The renderer must outlive it. One that has never been interactive shares a window
/// with the others, in which later calls draw in front, and costs little while it only moves.
class Overlay {
public:
    Overlay(Renderer& renderer, std::string surface_id);
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    /// Call it once on every frame, also while it is hidden. Called within a window, it stays in front of that one;
    /// otherwise it lies behind the host's windows until it takes the focus. The client's callbacks run within it, and
    /// must not destroy it.
    OverlayStatus draw(const OverlayOptions& options = {});

private:
    void draw_in_own_window(detail::SurfaceView& view, const OverlayOptions& options, const Room& room, float alpha,
                            OverlayStatus& status);
    void draw_passive(detail::SurfaceView& view, const OverlayOptions& options, const Room& room, float alpha,
                      const Rect& rect);
    void handle_input(const OverlayOptions& options, OverlayStatus& status);
    void let_go();

    Renderer& renderer_;
    std::string surface_id_;
    int number_;
    std::string window_name_;
    ImGuiID window_ = 0;
    float fade_ = 0;
    std::uint64_t surface_created_ = 0;
    /// Null once it has been interactive.
    std::unique_ptr<detail::OverlayReplay> replay_;
    /// These are from the last frame.
    bool was_interactive_ = false;
    bool had_something_to_cancel_ = false;
    ImGuiID earlier_focus_ = 0;
};

}  // namespace ima2ui
