#pragma once

#include <imgui.h>

#include <functional>

namespace ima2ui::fuzz {

/// An ImGui context with the stock font, whose one window fills a display that is not there. It is cheap to make.
class Window {
public:
    Window();
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Makes the context current.
    ImGuiIO& io();
    /// Expects what is drawn to be fit for a backend.
    const ImDrawData& frame(const std::function<void()>& draw);

private:
    ImGuiContext* context_;
};

}  // namespace ima2ui::fuzz
