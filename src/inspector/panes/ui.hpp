#pragma once

// The inspector's own small set of controls. All text goes straight to the draw list, so that none of an agent's is
// ever taken for ImGui syntax.

#include <ima2ui/controls.hpp>
#include <ima2ui/diagnostic.hpp>
#include <ima2ui/icon.hpp>
#include <ima2ui/look.hpp>

#include <functional>
#include <map>

namespace ima2ui::inspector {

enum class Face : std::uint8_t { body, strong, small, code };

/// A text, or a control by its name, that could be seen on the last frame.
struct Sighting {
    std::string text;
    Rect rect;
};

struct Button {
    std::string_view label{};
    const char* icon = nullptr;
    /// Also its name, where the label changes or there is none.
    const char* tip = nullptr;
    bool is_on = false;
    bool is_enabled = true;
    bool is_primary = false;
    bool has_menu = false;
};

class Ui {
public:
    void begin_frame(const Fonts& fonts);

    Theme theme;
    /// Behind a pane; for what was added and changed; and for JSON's strings and its other scalars.
    ImU32 panel = 0;
    ImU32 added = 0;
    ImU32 changed = 0;
    ImU32 string = 0;
    ImU32 scalar = 0;
    /// From a pane's edge to its text, the height of a row, and that of a bar of buttons.
    float pad = 0;
    float row = 0;
    float bar = 0;
    /// If set, it is filled on each frame.
    std::vector<Sighting>* sightings = nullptr;

    float ems(float count) const;
    ImU32 color_of(Severity severity) const;
    ImU32 color_of(const Value& value) const;
    static const char* icon_of(Severity severity);

    float width(std::string_view text, Face face) const;
    /// One line, cut to `room`. Returns its width.
    float print(ImVec2 left_middle, std::string_view text, ImU32 color, Face face, float room);
    float wrapped_height(std::string_view text, Face face, float room) const;
    void print_wrapped(ImVec2 corner, std::string_view text, ImU32 color, Face face, float room);
    /// Small text, whose room and margins are cut off the bottom of `rect`.
    void footnote(Rect& rect, std::string_view text, ImU32 color, float above, float below);
    void icon(const char* name, ImVec2 center, ImU32 color);
    void sight(std::string_view text, const Rect& rect) const;
    void tooltip(std::string_view text, Face face = Face::body);

    float width(const Button& button) const;
    bool button(const Button& button, const Rect& rect);
    /// A row that can be clicked, and that other controls may lie on.
    Press selectable(const Rect& rect, bool is_selected = false);
    /// A text field with a hint. `name` is its id.
    bool field(const char* name, FieldText& text, const Rect& rect, Face face = Face::body,
               ImGuiInputTextFlags flags = 0);
    /// Lines that do not wrap, beside their numbers. One may be marked, counted from 1.
    bool code_field(const char* name, FieldText& text, Rect rect, std::size_t marked_line);
    /// Dragging it changes `size`, in the direction of `sign`.
    void splitter(const char* name, const Rect& rect, Axis axis, float& size, float sign);

    // These take the next stretch of the current window.
    static Rect next(float height);
    void paragraph(std::string_view text, ImU32 color, Face face = Face::body, float indent = 0);
    void heading(std::string_view text);
    /// Calls `draw` for the rows in view, each under an id of its own.
    static void rows(std::size_t count, float height, const std::function<void(std::size_t, const Rect&)>& draw);
    /// Scrolls to one of the rows that are about to be drawn, unless it is in view.
    static void reveal(std::size_t index, float height);
    /// In the middle of an empty pane.
    void notice(std::string_view title, std::string_view text);

    /// A child window without padding. `end_pane` must follow, whatever it returns.
    static bool begin_pane(const char* name, const Rect& rect, ImGuiWindowFlags flags = 0);
    static void end_pane() { ImGui::EndChild(); }
    /// A popup under the last button, which opens when that was pressed. `ImGui::EndPopup` follows if it returns true.
    bool begin_menu(const char* name, bool was_pressed);
    bool menu_item(const char* label, const char* keys = nullptr, bool is_checked = false, bool is_enabled = true);

private:
    ImFont* font(Face face) const;
    float size(Face face) const;

    std::map<std::string_view, IconShape> icons_;
    Rect last_button_;
};

/// Lays things out along a rectangle, from both ends, centred on its middle.
class Line {
public:
    Line(Ui& ui, const Rect& rect) : Line(ui, rect, ui.pad) {}
    Line(Ui& ui, const Rect& rect, float margin)
        : ui_(ui), left_(rect.x + margin), right_(rect.max().x - margin), middle_(rect.center().y) {}

    /// `share` is how much of the room that is left it may take.
    void text(std::string_view text, ImU32 color, Face face = Face::body, float share = 1);
    void right_text(std::string_view text, ImU32 color, Face face = Face::small, float share = 1);
    void icon(const char* name, ImU32 color);
    void right_icon(const char* name, ImU32 color);
    bool button(const Button& button);
    bool right_button(const Button& button);
    bool link(int id, std::string_view text);
    bool right_link(int id, std::string_view text);
    /// An underlined tab, with a count if that is above 0.
    bool tab(const char* label, bool is_open, std::size_t count = 0);
    /// The arrow of a tree's node, or its room.
    bool twisty(bool is_there, bool is_open);
    void skip(float distance) { left_ += distance; }

    float room() const { return std::max(0.0F, right_ - left_); }
    Rect rest(float height) const;

private:
    bool link_at(int id, std::string_view text, float x, float width);

    Ui& ui_;
    float left_;
    float right_;
    float middle_;
};

/// Each cuts a stretch off one side of a rectangle, and returns it.
Rect cut_top(Rect& rect, float height);
Rect cut_bottom(Rect& rect, float height);
Rect cut_left(Rect& rect, float width);
Rect cut_right(Rect& rect, float width);

}  // namespace ima2ui::inspector
