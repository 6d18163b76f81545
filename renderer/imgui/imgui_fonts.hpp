#pragma once

// ImGui's fonts. Since 1.92 it bakes one at each size that is asked for. Before, it has one size, and scales that.

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui::detail {

/// A font's measures at one size, in pixels. It is good for the current frame.
class FontMetrics {
public:
#if IMGUI_VERSION_NUM >= 19198
    // A backend that cannot update textures has one size here too.
    FontMetrics(ImFont* font, float size) : baked_(font->GetFontBaked(size)), scale_(size / baked_->Size) {}
#else
    FontMetrics(ImFont* font, float size) : baked_(font), scale_(size / font->FontSize) {}
#endif

    float ascent() const { return baked_->Ascent * scale_; }
    bool has(char32_t code) const {
        return code <= IM_UNICODE_CODEPOINT_MAX && baked_->FindGlyphNoFallback(static_cast<ImWchar>(code)) != nullptr;
    }
    /// For a character that it has.
    float advance(char32_t code) const { return baked_->GetCharAdvance(static_cast<ImWchar>(code)) * scale_; }

private:
#if IMGUI_VERSION_NUM >= 19198
    ImFontBaked* baked_;
#else
    ImFont* baked_;
#endif
    float scale_;
};

/// ImGui's own items use this font meanwhile. `size` is in pixels, with all scaling applied. Null is the current font.
class WithFont : Scoped {
public:
    WithFont(ImFont* font, float size);
    ~WithFont();

private:
    ImFont* font_;
    [[maybe_unused]] float scale_before_ = 1;
};

/// By how much the host has scaled its text for the display.
float display_scale();
/// The size in pixels that text would have in this style and font. Null is the current font.
float text_size(const ImGuiStyle& style, const ImFont* font);

/// ImGui has this style meanwhile, and the size of its text stays as it is.
class WithStyle : Scoped {
public:
    explicit WithStyle(const ImGuiStyle& style);
    ~WithStyle() { ImGui::GetStyle() = before_; }

private:
    ImGuiStyle before_ = ImGui::GetStyle();
};

}  // namespace ima2ui::detail
