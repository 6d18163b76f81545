#pragma once

#include <imgui.h>

namespace ima2ui {

/// Faces beside the current one. Text still looks right without any of them.
struct Fonts {
    ImFont* bold = nullptr;
    ImFont* italic = nullptr;
    ImFont* bold_italic = nullptr;
    ImFont* mono = nullptr;

    bool operator==(const Fonts& other) const = default;
};

}  // namespace ima2ui
