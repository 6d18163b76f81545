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
    /// The keyboard or the gamepad is on it, and its focus ring shows.
    bool focused = false;
    bool disabled = false;
};

/// Whether items that are submitted later, and lie on this one, get the mouse.
enum class Overlap : std::uint8_t { blocked, allowed };

/// A navigable item, with ImGui's focus ring around it. `part` tells the items of one widget apart.
/// `ImGui::SetKeyboardFocusHere` before it gives it the focus.
Press press(int part, const Rect& rect, Overlap overlap = Overlap::blocked);

/// A horizontal slider's item. `fraction` runs from 0 to 1 as the centre of a grab of `grab_width` crosses the
/// rectangle, and keys move it by `step`. `pressed` says that the user moved it.
Press slide(int part, const Rect& rect, float grab_width, double step, double& fraction);

/// What the user does to a canvas. Enter or the gamepad's A goes in, and Escape or B out.
struct Steering {
    /// `pressed` is a click that did not become a drag, and `held` is true while the mouse is down on it.
    Press press{};
    /// The mouse went down on this frame.
    bool grabs = false;
    ImVec2 drag{};
    /// In steps: the wheel with Ctrl or once the canvas has the focus, plus and minus, or the shoulder buttons.
    float zoom = 0;
    bool is_entered = false;
    /// These are for while it is entered: the arrows or the pad, from -1 to 1; Enter or A; Insert or the right trigger;
    /// Delete or the left one.
    ImVec2 step{};
    bool activates = false;
    bool adds = false;
    bool removes = false;
};

enum class Zooming : std::uint8_t { off, on };

/// A canvas's item. Items that lie on it get the mouse if they are submitted before it.
Steering steer(int part, const Rect& rect, Zooming zooming);

struct DragRange {
    double min = 0;
    double max = 0;
    double step = 0;
    /// What a drag rounds to, such as "%.2f".
    std::string format;
};

enum class DragResult : std::uint8_t { none, dragged, typing_started };

/// ImGui's DragScalar without its text. Once typing has started, show a FieldText of the same `part` in its place,
/// which carries on with the focus: ImGui's own field would read "1,000" as 1.
DragResult drag_number(int part, const Rect& rect, const DragRange& range, double& number);

/// Strokes the current window's path. The order of ImGui's own arguments depends on its version.
void stroke_path(ImU32 color, float thickness, ImDrawFlags flags = 0);
/// A line just inside a rectangle.
void outline(const Rect& rect, ImU32 color, float rounding, float thickness);

/// False if that many more vertices would bring the current window near ImGui's 65,536, where the backend cannot go
/// past them. A widget of very many parts asks before each.
bool has_room_to_draw(int vertices = 0);

/// Shows text in a tooltip on this frame.
void show_tooltip(const Theme& theme, TextBlock& text);

/// Shows where a link leads, in a tooltip on this frame. A label can say anything.
void show_address(std::string_view address);

/// For a host's backend, in place of `AddInputCharactersUTF8`, which with a 16-bit `ImWchar` turns emoji into U+FFFD.
void add_input_text(ImGuiIO& io, std::string_view text);

/// The text of a field that both a user and an agent write to.
class FieldText {
public:
    enum class Lines : std::uint8_t { one, many, unwrapped };

    const std::string& text() const { return text_; }
    /// Replaces the text, also while the user is typing. Escape then goes back no further than this.
    void load(std::string_view text);
    /// On the next `edit`, if the user is typing in it.
    void select_all() { selects_all_ = true; }
    /// In bytes. It takes effect once the user is typing in it.
    void put_cursor(std::size_t offset) { wanted_cursor_ = offset; }
    /// How far down the last `edit` of several lines was scrolled.
    float scroll() const { return scroll_; }
    /// ImGui's InputText, which here takes emoji whatever the size of `ImWchar`. True if the user changed the text.
    bool edit(int part, const Rect& rect, ImGuiInputTextFlags flags = 0, Lines lines = Lines::one);

private:
    std::string text_;
    std::optional<std::size_t> wanted_cursor_;
    float scroll_ = 0;
    bool was_loaded_ = false;
    bool selects_all_ = false;
};

}  // namespace ima2ui
