#pragma once

// What a host's backend and start-up do, for where we are the host: without a display, and in the program.

#include <ima2ui/imgui_version.hpp>

#include <cstdint>
#include <span>
#include <string>

namespace ima2ui::detail {

/// Before each `NewFrame` of a context that has no graphics backend.
void prepare_without_backend();

std::span<ImDrawList* const> lists_of(const ImDrawData& frame);

/// A texture's pixels, in rows from the top. With one byte each they are the alpha of white, and otherwise RGBA.
struct TexturePixels {
    const std::uint8_t* bytes = nullptr;
    int width = 0;
    int height = 0;
    int bytes_per_pixel = 4;
};

/// Those of the fonts and of `MediaLibrary`. A host's own texture has none.
TexturePixels pixels_of(const ImDrawCmd& command);

/// An ImGui before 1.92 bakes the European alphabets and the usual symbols at `size`. The file must be there.
ImFont* add_font(const std::string& path, float size);
ImFont* add_font_from_bytes(std::string_view bytes, float size);
/// Before 1.92 the size is the font's, and this does nothing.
void set_text_size(ImGuiStyle& style, float unscaled, float scale);

/// The characters of the default font that ImGui has looked for in vain. Before 1.92 it cannot tell.
std::u32string missing_characters();
/// Has the default font take what it lacks from one in a file, which is scaled by `scale`. From 1.92 on.
void merge_font(const std::string& path, std::uint32_t index, float scale);

/// The colours that were added or renamed. For one that an ImGui lacks, a slot that is set to the same anyway.
struct ColorSlots {
    ImGuiCol text_cursor;
    ImGuiCol focus_ring;
    ImGuiCol link;
    ImGuiCol selected_tab;
    ImGuiCol tab_overline;
};
ColorSlots color_slots();

}  // namespace ima2ui::detail
