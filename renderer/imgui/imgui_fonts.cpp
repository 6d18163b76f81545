#include "renderer/imgui/imgui_fonts.hpp"

namespace ima2ui::detail {

#if IMGUI_VERSION_NUM >= 19198

// ImGui takes the size before its scaling.
WithFont::WithFont(ImFont* font, float size) : font_(font) {
    const float now = ImGui::GetFontSize();
    ImGui::PushFont(font_, size == now ? 0 : ImGui::GetStyle().FontSizeBase * size / now);
}

WithFont::~WithFont() { ImGui::PopFont(); }

float display_scale() { return ImGui::GetStyle().FontScaleDpi; }

float text_size(const ImGuiStyle& style, const ImFont* /*font*/) {
    const ImGuiStyle& now = ImGui::GetStyle();
    const auto scaled = [](const ImGuiStyle& of) { return of.FontSizeBase * of.FontScaleMain * of.FontScaleDpi; };
    return ImGui::GetFontSize() * scaled(style) / scaled(now);
}

// These members are ImGui's record of the current font, and no part of a look.
WithStyle::WithStyle(const ImGuiStyle& style) {
    ImGuiStyle& now = ImGui::GetStyle() = style;
    now.FontSizeBase = before_.FontSizeBase;
    now.FontScaleMain = before_.FontScaleMain;
    now.FontScaleDpi = before_.FontScaleDpi;
}

#else

// A font's own scale is the one way to another size that leaves the window's scale alone.
WithFont::WithFont(ImFont* font, float size)
    : font_(font != nullptr ? font : ImGui::GetFont()), scale_before_(font_->Scale) {
    ImGui::PushFont(font_);
    font_->Scale *= size / ImGui::GetFontSize();
    ImGui::PopFont();
    ImGui::PushFont(font_);
}

WithFont::~WithFont() {
    font_->Scale = scale_before_;
    ImGui::PopFont();
}

float display_scale() { return ImGui::GetIO().FontGlobalScale; }

float text_size(const ImGuiStyle& /*style*/, const ImFont* font) {
    return ImGui::GetFontSize() * (font != nullptr ? font->FontSize / ImGui::GetFont()->FontSize : 1);
}

WithStyle::WithStyle(const ImGuiStyle& style) { ImGui::GetStyle() = style; }

#endif

}  // namespace ima2ui::detail
