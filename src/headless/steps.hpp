#pragma once

// The user's steps in a stream, played as ImGui input events.

#include <deque>

#include "renderer/frame/renderer_access.hpp"
#include "renderer/frame/ui_automation.hpp"

namespace ima2ui::headless {

struct UserStep {
    enum class Kind : std::uint8_t { click, type, set };

    Kind kind = Kind::click;
    std::string component_id{};
    std::optional<std::string> scope{};
    /// The text to type, or the value to set.
    Value value{};
    /// Which tab, option or day to click.
    std::size_t part = 0;

    static Result<UserStep> parse(const Value& written);
};

/// Plays one step over several frames.
class StepPlayer {
public:
    StepPlayer(Renderer& renderer, UserStep step);

    /// Call it on each frame after the surfaces are drawn, in their window, until it returns true.
    bool advance();
    /// Why the step could not be played.
    const std::optional<Error>& failure() const { return failure_; }

private:
    bool find_target();
    void plan(const detail::Target& target);
    void plan_typing();
    bool fail(const std::string& reason);

    detail::RendererAccess renderer_;
    UserStep step_;
    std::string surface_id_;
    std::vector<detail::Turn> path_;
    int frames_spent_ = 0;
    std::optional<Rect> last_seen_;
    bool is_planned_ = false;
    /// The input events of each frame to come.
    std::deque<std::function<void(ImGuiIO&)>> events_;
    std::optional<Error> failure_;
};

}  // namespace ima2ui::headless
