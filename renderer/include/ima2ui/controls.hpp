#pragma once

// ImGui's behaviours for a given rectangle on the screen, for widgets that paint themselves.

#include <ima2ui/layout.hpp>
#include <ima2ui/text.hpp>

#include <string>

namespace ima2ui {

struct Press {
    /// Clicked, or activated by keyboard or gamepad, on this frame.
    bool pressed = false;
    bool hovered = false;
    bool held = false;
};

/// A navigable item, with ImGui's focus ring around it. `part` tells the items of one widget apart.
/// With `is_backdrop`, later items that lie on it get the mouse.
Press press(int part, const Rect& rect, bool is_backdrop = false);

/// A horizontal slider's item. `fraction` runs from 0 to 1 as the centre of a grab of `grab_width` crosses the
/// rectangle, and keys move it by `step`. `pressed` says that the user moved it.
Press slide(int part, const Rect& rect, float grab_width, double step, double& fraction);

/// These two are the same with every version of ImGui: the current window's path, and a line just inside a rectangle.
void stroke_path(ImU32 color, float thickness, ImDrawFlags flags = 0);
void outline(const Rect& rect, ImU32 color, float rounding, float thickness);

/// False once the current window is near ImGui's 65,536 vertices, where the backend cannot go past them. A widget of
/// very many parts asks before each.
bool has_room_to_draw();

/// Shows text in a tooltip on this frame.
void show_tooltip(const Theme& theme, TextBlock& text);

/// Shows where a link leads, in a tooltip on this frame. A label can say anything.
void show_address(std::string_view address);

/// For a host's backend, in place of `AddInputCharactersUTF8`, which with a 16-bit `ImWchar` turns emoji into U+FFFD.
void add_input_text(ImGuiIO& io, std::string_view text);

/// The text of a field that both a user and an agent write to.
class FieldText {
public:
    const std::string& text() const { return text_; }
    /// Replaces the text, also while the user is typing. Escape then goes back no further than this.
    void load(std::string_view text);
    /// On the next `edit`, if the user is typing in it.
    void select_all() { selects_all_ = true; }
    /// ImGui's InputText, which here takes emoji whatever the size of `ImWchar`. True if the user changed the text.
    bool edit(int part, const Rect& rect, ImGuiInputTextFlags flags = 0, bool is_multiline = false);

private:
    std::string text_;
    bool was_loaded_ = false;
    bool selects_all_ = false;
};

}  // namespace ima2ui
