#pragma once

// Dear ImGui's header, and the parts of our API that depend on its version.

#include <imgui.h>

namespace ima2ui {

#ifdef IMGUI_DISABLE

// That header is empty then. With these, ours still compile, and a renderer draws nothing.
struct ImVec2 {
    float x = 0;
    float y = 0;
};
struct ImDrawList;
struct ImFont;
struct ImGuiIO;
struct ImGuiStyle;
struct ImGuiViewport;
using ImDrawFlags = int;
using ImGuiID = unsigned int;
using ImGuiInputTextFlags = int;
using ImU32 = unsigned int;
using TextureRef = unsigned long long;

#elif IMGUI_VERSION_NUM >= 19198

/// What ImGui draws a picture with.
using TextureRef = ImTextureRef;
/// ImGui makes fonts at any size as they are needed, and has its backend make textures. It does since 1.92.
inline constexpr bool imgui_manages_textures = true;

#elif IMGUI_VERSION_NUM >= 18900

using TextureRef = ImTextureID;
inline constexpr bool imgui_manages_textures = false;

#else
#error "ImA2UI needs Dear ImGui 1.89 or later."
#endif

}  // namespace ima2ui
