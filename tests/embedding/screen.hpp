#pragma once

#include <ima2ui/renderer.hpp>

#include "src/standalone/look.hpp"
#include "tests/support/files.hpp"

namespace ima2ui::test {

/// An ImGui context without a display, in which a test is the host: it begins its own windows, if any.
class Screen {
public:
    explicit Screen(const standalone::Look& look = {});

    /// The host's part of each frame.
    std::function<void()> host;
    void frame(int count = 1);

    /// These go through ImGui's input queue.
    void hold(ImGuiKey key, bool is_down);
    void press(ImGuiKey key);
    void type(const char* text);
    void move_mouse(ImVec2 point);
    void hold_mouse(bool is_down);
    void click(ImVec2 point);

    ImGuiIO& io() const;
    bool captures_input() const { return io().WantCaptureMouse || io().WantCaptureKeyboard; }

private:
    standalone::Gui gui_;
};

/// Where a component was last drawn. Fails the test if it is not laid out.
Rect rect_of(Renderer& renderer, std::string_view id, std::string_view scope = "");

/// Creates a surface with the catalog "ima2ui:tools", unless it is given another. Fails the test at any diagnostic.
void create_surface(Client& client, std::string_view id, std::string_view components, std::string_view data = "{}",
                    std::string_view catalog_id = "ima2ui:tools");

}  // namespace ima2ui::test
