#include "src/c/input_queue.hpp"

#include <ima2ui/controls.hpp>

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui::c {
namespace {

using Queue = InputQueue;

bool may_move_focus(const Queue::Event& event) {
    if (const auto* button = std::get_if<Queue::Button>(&event)) return button->is_down;
    const auto* key = std::get_if<Queue::Key>(&event);
    return key != nullptr && key->is_down &&
           (key->key == ImGuiKey_Tab || key->key == ImGuiKey_Enter || key->key == ImGuiKey_GamepadFaceDown);
}

bool goes_to_focus(const Queue::Event& event) {
    const auto* key = std::get_if<Queue::Key>(&event);
    return std::holds_alternative<std::string>(event) || (key != nullptr && key->is_down);
}

struct Giver {
    ImGuiIO& io;

    void operator()(const Queue::Motion& motion) const {
        if (motion.position) io.AddMousePosEvent(motion.position->x, motion.position->y);
        io.AddMouseWheelEvent(motion.wheel.x, motion.wheel.y);
    }
    void operator()(const Queue::Button& button) const { io.AddMouseButtonEvent(button.button, button.is_down); }
    void operator()(const Queue::Key& key) const {
        if (!key.amount) return io.AddKeyEvent(key.key, key.is_down);
        io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
        io.AddKeyAnalogEvent(key.key, key.is_down, *key.amount);
    }
    void operator()(const std::string& text) const { add_input_text(io, text); }
    void operator()(const Queue::Focus& focus) const {
        // Losing it lets go of all that is held. ImGui would ignore a second loss unless it had the focus in between.
        io.AddFocusEvent(true);
        if (!focus.is_given) io.AddFocusEvent(false);
    }
};

}  // namespace

void InputQueue::push(Event event) {
    const auto* motion = std::get_if<Motion>(&event);
    auto* last = events_.empty() ? nullptr : std::get_if<Motion>(&events_.back());
    if (motion == nullptr || last == nullptr) return events_.push_back(std::move(event));
    if (motion->position) last->position = motion->position;
    last->wheel = {last->wheel.x + motion->wheel.x, last->wheel.y + motion->wheel.y};
}

std::optional<InputQueue::Focus> InputQueue::feed(ImGuiIO& io) {
    if (detail::has_queued_input()) return std::nullopt;
    if (frames_to_settle_ > 0) --frames_to_settle_;
    std::optional<Focus> focus;
    auto next = events_.begin();
    for (; next != events_.end() && !focus; ++next) {
        const auto* change = std::get_if<Focus>(&*next);
        if (frames_to_settle_ > 0 && (change != nullptr || goes_to_focus(*next))) break;
        if (change != nullptr && next != events_.begin()) break;
        if (change != nullptr) focus = *change;
        if (may_move_focus(*next) || (focus && focus->is_given)) frames_to_settle_ = 2;
        std::visit(Giver{io}, *next);
    }
    events_.erase(events_.begin(), next);
    return focus;
}

}  // namespace ima2ui::c
