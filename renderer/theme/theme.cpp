#include <ima2ui/theme.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui {
namespace {

/// Relative luminance and contrast ratio, as WCAG 2 defines them.
float luminance(ImU32 color) {
    const ImVec4 channels = ImGui::ColorConvertU32ToFloat4(color);
    const auto linear = [](float c) { return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F); };
    return 0.2126F * linear(channels.x) + 0.7152F * linear(channels.y) + 0.0722F * linear(channels.z);
}

float contrast(ImU32 one, ImU32 other) {
    const float a = luminance(one) + 0.05F;
    const float b = luminance(other) + 0.05F;
    return std::max(a, b) / std::min(a, b);
}

using detail::style_color;

}  // namespace

ImU32 mix(ImU32 from, ImU32 to, float amount) {
    const ImVec4 a = ImGui::ColorConvertU32ToFloat4(from);
    const ImVec4 b = ImGui::ColorConvertU32ToFloat4(to);
    return ImGui::ColorConvertFloat4ToU32({std::lerp(a.x, b.x, amount), std::lerp(a.y, b.y, amount),
                                           std::lerp(a.z, b.z, amount), std::lerp(a.w, b.w, amount)});
}

ImU32 with_alpha(ImU32 color, float alpha) {
    const auto byte = static_cast<ImU32>(std::lround(std::clamp(alpha, 0.0F, 1.0F) * 255));
    return (color & ~IM_COL32_A_MASK) | (byte << IM_COL32_A_SHIFT);
}

float brightness(ImU32 color) {
    const ImVec4 channels = ImGui::ColorConvertU32ToFloat4(color);
    return 0.3F * channels.x + 0.6F * channels.y + 0.1F * channels.z;
}

std::optional<ImU32> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if (text.empty() || std::from_chars(text.data(), end, bits, 16).ptr != end) return std::nullopt;
    if (text.size() == 3) return IM_COL32((bits >> 8U) * 17, ((bits >> 4U) & 15U) * 17, (bits & 15U) * 17, 255);
    if (text.size() == 6) bits = (bits << 8U) | 255U;
    if (text.size() != 6 && text.size() != 8) return std::nullopt;
    return IM_COL32(bits >> 24U, (bits >> 16U) & 255U, (bits >> 8U) & 255U, bits & 255U);
}

ImU32 Theme::readable(ImU32 color) const {
    constexpr float enough = 4.5F;
    for (int step = 0; step < 8 && contrast(color, background) < enough; ++step) {
        color = mix(color, with_alpha(text, 1), 0.15F);
    }
    return color;
}

void Theme::set_accent(ImU32 color) {
    accent = with_alpha(color, 1);
    on_accent = contrast(accent, IM_COL32_WHITE) >= 3 ? IM_COL32_WHITE : mix(accent, IM_COL32_BLACK, 0.88F);
    link = readable(accent);
    grab = plot_line = plot_bar = accent;
}

Theme Theme::from_style() {
    const ImGuiStyle& style = ImGui::GetStyle();
    Theme theme;
    theme.font = ImGui::GetFont();
    theme.em = ImGui::GetFontSize();
    theme.gap = std::round(std::max(style.ItemSpacing.y, (style.ItemSpacing.x + style.ItemSpacing.y) / 2));
    theme.label_gap = std::round(style.ItemInnerSpacing.y);
    theme.row_gap = std::floor(std::min(style.ItemSpacing.y, style.ItemInnerSpacing.y));
    theme.card_padding = std::round(std::clamp(style.WindowPadding.x, theme.em * 0.6F, theme.em));
    theme.card_rounding = std::max(style.ChildRounding, style.FrameRounding);
    theme.control_height = std::ceil(ImGui::GetFrameHeight());
    theme.control_padding = std::round(style.FramePadding.x);
    theme.control_rounding = style.FrameRounding;
    theme.bar_height = 2 * std::round(theme.em * 0.2F);
    theme.hairline = std::max(1.0F, std::floor(theme.em / 16));
    theme.scrollbar = std::ceil(style.ScrollbarSize + theme.gap / 2);
    // Small fonts, ImGui's own among them, cannot be read any smaller.
    theme.small_text = theme.em > 14 ? 0.87F : 1;

    theme.background = with_alpha(style_color(ImGuiCol_WindowBg), 1);
    theme.text = style_color(ImGuiCol_Text);
    const bool is_dark = luminance(theme.text) > luminance(theme.background);
    theme.muted = theme.readable(style_color(ImGuiCol_TextDisabled));
    theme.error = theme.readable(is_dark ? IM_COL32(255, 107, 107, 255) : IM_COL32(200, 40, 45, 255));
    theme.warning = theme.readable(is_dark ? IM_COL32(240, 180, 70, 255) : IM_COL32(160, 98, 0, 255));
    theme.success = is_dark ? IM_COL32(84, 204, 138, 255) : IM_COL32(18, 122, 66, 255);
    theme.on_button = theme.text;
    theme.border = with_alpha(theme.text, 0.14F);
    theme.card = is_dark ? with_alpha(theme.text, 0.045F) : with_alpha(IM_COL32_WHITE, 0.8F);
    theme.well = with_alpha(theme.text, 0.07F);
    theme.set_accent(style_color(ImGuiCol_CheckMark));
    theme.grab = style_color(ImGuiCol_SliderGrab);
    theme.plot_line = style_color(ImGuiCol_PlotLines);
    theme.plot_bar = style_color(ImGuiCol_PlotHistogram);
    return theme;
}

}  // namespace ima2ui
