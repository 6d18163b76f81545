#pragma once

// ImGui's items for typing and dragging, where they need its internals.

#include <ima2ui/layout.hpp>

#include <string>

namespace ima2ui::detail {

/// ImGui's InputText for a string, which takes typed and pasted emoji whatever the size of `ImWchar`.
bool input_text(const char* label, const char* hint, std::string& text, ImVec2 size, ImGuiInputTextFlags flags);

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

}  // namespace ima2ui::detail
