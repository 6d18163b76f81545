#include "src/app/look.hpp"

#include <ima2ui/theme.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/imgui/imgui_host.hpp"

namespace ima2ui::app {
namespace {

constexpr ImU32 rgb(unsigned hex) { return IM_COL32((hex >> 16U) & 255U, (hex >> 8U) & 255U, hex & 255U, 255); }

struct Palette {
    ImU32 background;
    ImU32 raised;
    ImU32 field;
    ImU32 button;
    ImU32 border;
    ImU32 text;
    ImU32 muted;
    ImU32 accent;
};

constexpr Palette dark{rgb(0x16181D), rgb(0x22252C), rgb(0x121418), rgb(0x2C3039),
                       rgb(0x3B404B), rgb(0xE7E9EE), rgb(0x9AA1AE), rgb(0x3D7BF5)};
constexpr Palette light{rgb(0xF3F4F7), rgb(0xFFFFFF), rgb(0xFFFFFF), rgb(0xF1F2F6),
                        rgb(0xCDD1DA), rgb(0x1C2028), rgb(0x636B79), rgb(0x2563EB)};

void paint(ImGuiStyle& style, const Palette& palette) {
    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
    };
    const detail::ColorSlots newer = detail::color_slots();
    set(palette.text, {ImGuiCol_Text, newer.text_cursor});
    set(palette.muted, {ImGuiCol_TextDisabled});
    set(palette.background, {ImGuiCol_WindowBg});
    set(palette.raised,
        {ImGuiCol_PopupBg, ImGuiCol_MenuBarBg, ImGuiCol_TableHeaderBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(palette.border, {ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderStrong});
    set(with_alpha(palette.border, 0.6F), {ImGuiCol_Separator, ImGuiCol_TableBorderLight});
    set(palette.field, {ImGuiCol_FrameBg});
    set(mix(palette.field, palette.text, 0.04F), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    set(palette.button, {ImGuiCol_Button});
    set(mix(palette.button, palette.text, 0.07F), {ImGuiCol_ButtonHovered});
    set(mix(palette.button, palette.text, 0.13F), {ImGuiCol_ButtonActive});
    set(mix(palette.border, palette.text, 0.25F), {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(palette.accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                         ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive, newer.tab_overline});
    set(mix(palette.accent, palette.text, 0.3F), {newer.focus_ring, newer.link});
    set(with_alpha(palette.accent, 0.35F), {ImGuiCol_TextSelectedBg, ImGuiCol_HeaderActive});
    set(with_alpha(palette.accent, 0.22F), {ImGuiCol_Header});
    set(with_alpha(palette.text, 0.08F), {ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, newer.selected_tab});
    set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_BorderShadow});
}

void shape(ImGuiStyle& style) {
    style.WindowPadding = {14, 14};
    style.FramePadding = {9, 6};
    style.ItemSpacing = {10, 10};
    style.ItemInnerSpacing = {6, 4};
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 6;
    style.ChildRounding = 10;
    style.ScrollbarSize = 10;
    style.FrameBorderSize = 1;
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 0.45F;
}

}  // namespace

ImGuiStyle style_for(const Look& look) {
    ImGuiStyle style;
    if (look.theme != ThemeName::imgui) {
        if (look.theme == ThemeName::light) ImGui::StyleColorsLight(&style);
        paint(style, look.theme == ThemeName::light ? light : dark);
        shape(style);
    }
    const float border = style.FrameBorderSize;
    style.ScaleAllSizes(look.scale);
    style.FrameBorderSize = border * std::max(1.0F, std::floor(look.scale));
    detail::set_text_size(style, look.theme == ThemeName::imgui ? stock_font_size : own_font_size, look.scale);
    return style;
}

void Gui::set_look(const Look& look) {
    look_ = look;
    ImGui::GetStyle() = style_for(look);
    ImGui::GetIO().FontDefault = look.theme == ThemeName::imgui ? fonts_.stock() : fonts_.regular();
    set_faces(fonts_.faces(look.theme));
}

}  // namespace ima2ui::app
