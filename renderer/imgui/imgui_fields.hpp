#pragma once

#include <ima2ui/layout.hpp>

#include <string>

namespace ima2ui::detail {

/// ImGui's InputText for a string, which takes typed and pasted emoji whatever the size of `ImWchar`.
bool input_text(const char* label, const char* hint, std::string& text, ImVec2 size, ImGuiInputTextFlags flags);

}  // namespace ima2ui::detail
