#include "renderer/imgui/imgui_host.hpp"

#include <array>
#include <cstring>
#include <utility>

namespace ima2ui::detail {
namespace {

/// The atlas frees it.
void* copy_for_atlas(std::string_view bytes) {
    return std::memcpy(ImGui::MemAlloc(bytes.size()), bytes.data(), bytes.size());
}

}  // namespace

#if IMGUI_VERSION_NUM >= 19198

// With these flags ImGui builds its fonts on demand. Their textures are uploaded only if a backend is added.
void prepare_without_backend() {
    if (ImGui::GetFrameCount() > 0) return;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM >= 19280
    // These only mark commands. Their bodies differ, or a linker might give both one address.
    ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    if (io.DrawCallback_SetSamplerNearest != nullptr) return;
    io.DrawCallback_SetSamplerLinear = [](const ImDrawList*, const ImDrawCmd*) {};
    io.DrawCallback_SetSamplerNearest = [](const ImDrawList*, const ImDrawCmd*) { ImGui::GetFrameCount(); };
#endif
}

TexturePixels pixels_of(const ImDrawCmd& command) {
    const ImTextureData* data = command.TexRef._TexData;
    return data != nullptr ? TexturePixels{data->Pixels, data->Width, data->Height, data->BytesPerPixel}
                           : TexturePixels();
}

ImFont* add_font(const std::string& path, float /*size*/) {
    ImFontConfig config;
    config.Flags = ImFontFlags_NoLoadError;
    return ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), 0, &config);
}

ImFont* add_font_from_bytes(std::string_view bytes, float /*size*/) {
    ImFontConfig config;
    config.Flags = ImFontFlags_NoLoadError;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy_for_atlas(bytes), static_cast<int>(bytes.size()), 0,
                                                      &config);
}

void set_text_size(ImGuiStyle& style, float unscaled, float scale) {
    style.FontSizeBase = unscaled;
    style.FontScaleDpi = scale;
}

// ImGui gives a character that it could not find an advance, but no glyph.
std::u32string missing_characters() {
    const ImGuiStyle& style = ImGui::GetStyle();
    ImFont& font = *ImGui::GetIO().FontDefault;
    ImFontBaked& baked = *font.GetFontBaked(style.FontSizeBase * style.FontScaleDpi);
    std::u32string missing;
    for (int index = 0xA0; index < baked.IndexAdvanceX.Size; ++index) {
        const auto code = static_cast<ImWchar>(index);
        if (baked.IndexAdvanceX[index] >= 0 && !baked.IsGlyphLoaded(code) && !font.IsGlyphInFont(code))
            missing += char32_t{code};
    }
    return missing;
}

void merge_font(const std::string& path, std::uint32_t index, [[maybe_unused]] float scale) {
    ImFontConfig config;
    config.Flags = ImFontFlags_NoLoadError;
    config.MergeMode = true;
    config.DstFont = ImGui::GetIO().FontDefault;
    config.FontNo = static_cast<decltype(config.FontNo)>(index);
#if IMGUI_VERSION_NUM >= 19260
    config.ExtraSizeScale = scale;
#endif
    // 1.92.0 merges into the last font, whatever DstFont says.
    ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
    ImFont*& place = *fonts.find(config.DstFont);
    std::swap(place, fonts.back());
    ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), 0, &config);
    std::swap(place, fonts.back());
}

#else

void prepare_without_backend() {
    ImGuiIO& io = ImGui::GetIO();
    if (ImGui::GetFrameCount() == 0) io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    if (!io.Fonts->IsBuilt()) io.Fonts->Build();
}

TexturePixels pixels_of(const ImDrawCmd& command) {
    const ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    return command.TextureId == fonts.TexID ? TexturePixels{fonts.TexPixelsAlpha8, fonts.TexWidth, fonts.TexHeight, 1}
                                            : TexturePixels();
}

constexpr std::array<ImWchar, 9> baked_ranges{0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2212, 0x2605, 0x2717, 0};

ImFont* add_font(const std::string& path, float size) {
    return ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), size, nullptr, baked_ranges.data());
}

ImFont* add_font_from_bytes(std::string_view bytes, float size) {
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy_for_atlas(bytes), static_cast<int>(bytes.size()), size,
                                                      nullptr, baked_ranges.data());
}

void set_text_size(ImGuiStyle& /*style*/, float /*unscaled*/, float /*scale*/) {}

std::u32string missing_characters() { return {}; }

void merge_font(const std::string& /*path*/, std::uint32_t /*index*/, float /*scale*/) {}

#endif

std::span<ImDrawList* const> lists_of(const ImDrawData& frame) {
#if IMGUI_VERSION_NUM >= 18980
    return {frame.CmdLists.begin(), frame.CmdLists.end()};
#else
    return {frame.CmdLists, static_cast<std::size_t>(frame.CmdListsCount)};
#endif
}

ColorSlots color_slots() {
    ColorSlots slots{.text_cursor = ImGuiCol_Text, .tab_overline = ImGuiCol_CheckMark};
#if IMGUI_VERSION_NUM >= 19192
    slots.text_cursor = ImGuiCol_InputTextCursor;
#endif
#if IMGUI_VERSION_NUM >= 19137
    slots.focus_ring = ImGuiCol_NavCursor;
#else
    slots.focus_ring = ImGuiCol_NavHighlight;
#endif
#if IMGUI_VERSION_NUM >= 19093
    slots.link = ImGuiCol_TextLink;
#else
    slots.link = slots.focus_ring;
#endif
#if IMGUI_VERSION_NUM >= 19083
    slots.selected_tab = ImGuiCol_TabSelected;
    slots.tab_overline = ImGuiCol_TabSelectedOverline;
#else
    slots.selected_tab = ImGuiCol_TabActive;
#endif
    return slots;
}

}  // namespace ima2ui::detail
