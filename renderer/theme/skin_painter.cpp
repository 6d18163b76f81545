#include "renderer/theme/skin_painter.hpp"

#include <ima2ui/look.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "renderer/imgui/imgui_host.hpp"

namespace ima2ui {
namespace {

/// A skin's sizes are for text of this size.
constexpr float skin_em = 16;

ImU32 tinted(ImU32 color, ImU32 tint) {
    const ImVec4 a = ImGui::ColorConvertU32ToFloat4(color);
    const ImVec4 b = ImGui::ColorConvertU32ToFloat4(tint);
    return ImGui::ColorConvertFloat4ToU32({a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w});
}

void draw_nine_slice(const Picture& picture, const NineSlice& slices, const Rect& rect, ImU32 color) {
    const float slice = std::min({slices.slice, picture.size.x / 2, picture.size.y / 2});
    const float wanted = slice * slices.scale * ImGui::GetFontSize() / skin_em;
    const float corner = std::floor(std::max(0.0F, std::min({wanted + 0.5F, rect.width / 2, rect.height / 2})));
    const auto edges = [&](float ImVec2::* axis) {
        const float from = picture.uv_min.*axis;
        const float to = picture.uv_max.*axis;
        const float inset = (to - from) * slice / std::max(1.0F, picture.size.*axis);
        return std::array<std::pair<float, float>, 4>{{{rect.min().*axis, from},
                                                       {rect.min().*axis + corner, from + inset},
                                                       {rect.max().*axis - corner, to - inset},
                                                       {rect.max().*axis, to}}};
    };
    const auto across = edges(&ImVec2::x);
    const auto down = edges(&ImVec2::y);
    for (std::size_t y = 0; y < 3; ++y) {
        for (std::size_t x = 0; x < 3; ++x) {
            ImGui::GetWindowDrawList()->AddImage(
                picture.texture, {across[x].first, down[y].first}, {across[x + 1].first, down[y + 1].first},
                {across[x].second, down[y].second}, {across[x + 1].second, down[y + 1].second}, color);
        }
    }
}

}  // namespace

void Skin::restyle(ImGuiStyle& style, float em) const {
    if (sizes.rounding) {
        style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = style.ChildRounding =
            std::round(*sizes.rounding * em / skin_em);
    }
    const auto has = [&](ImGuiCol slot) { return ImGui::ColorConvertFloat4ToU32(style.Colors[slot]); };
    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
    };
    const detail::ColorSlots newer = detail::color_slots();
    const ImU32 ground = colors.background.value_or(has(ImGuiCol_WindowBg));
    const ImU32 readable = brightness(ground) > 0.5F ? IM_COL32(28, 32, 40, 255) : IM_COL32(231, 233, 238, 255);
    const ImU32 text = colors.text.value_or(colors.background ? readable : has(ImGuiCol_Text));
    // On another ground the host's greys would be wrong, so those that are not given lie between it and the text.
    const auto shade = [&](std::optional<ImU32> given, float toward_text) {
        return given || !colors.background ? given : mix(ground, text, toward_text);
    };
    set(text, {ImGuiCol_Text, newer.text_cursor});
    set(ground, {ImGuiCol_WindowBg});
    if (const auto muted = shade(colors.muted, 0.62F)) set(*muted, {ImGuiCol_TextDisabled});
    if (const auto raised = shade(colors.raised, 0.06F))
        set(*raised,
            {ImGuiCol_PopupBg, ImGuiCol_MenuBarBg, ImGuiCol_TableHeaderBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    if (const auto border = shade(colors.border, 0.2F)) {
        set(*border, {ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderStrong});
        set(with_alpha(*border, 0.6F), {ImGuiCol_Separator, ImGuiCol_TableBorderLight});
        set(mix(*border, text, 0.25F), {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
        set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow});
    }
    if (const auto field = shade(colors.field, 0.05F)) {
        set(*field, {ImGuiCol_FrameBg});
        set(mix(*field, text, 0.04F), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    }
    if (const auto button = shade(colors.button, 0.12F)) {
        set(*button, {ImGuiCol_Button});
        set(mix(*button, text, 0.07F), {ImGuiCol_ButtonHovered});
        set(mix(*button, text, 0.13F), {ImGuiCol_ButtonActive});
    }
    if (!colors.accent) return;
    const ImU32 accent = *colors.accent;
    set(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines,
                 ImGuiCol_PlotHistogram, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive, newer.tab_overline});
    set(mix(accent, text, 0.3F), {newer.focus_ring, newer.link, ImGuiCol_DragDropTarget});
    set(with_alpha(accent, 0.35F), {ImGuiCol_TextSelectedBg, ImGuiCol_HeaderActive});
    set(with_alpha(accent, 0.22F), {ImGuiCol_Header});
    set(with_alpha(text, 0.08F), {ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, newer.selected_tab});
    set(0, {ImGuiCol_Tab});
}

namespace detail {

WithSkin::WithSkin(const Skin* skin) {
    if (skin == nullptr || (skin->colors == Skin::Colors() && !skin->sizes.rounding)) return;
    ImGuiStyle style = ImGui::GetStyle();
    skin->restyle(style, ImGui::GetFontSize());
    style_.emplace(style);
}

void apply_skin(const Skin& skin, Theme& theme) {
    using Colors = Skin::Colors;
    theme.shapes = skin.shapes;
    for (const auto& [given, token] : {std::pair(&Colors::on_accent, &Theme::on_accent),
                                       {&Colors::card, &Theme::card},
                                       {&Colors::on_button, &Theme::on_button},
                                       {&Colors::info, &Theme::info},
                                       {&Colors::success, &Theme::success},
                                       {&Colors::warning, &Theme::warning},
                                       {&Colors::error, &Theme::error},
                                       {&Colors::outline, &Theme::text_outline}}) {
        theme.*token = (skin.colors.*given).value_or(theme.*token);
    }
    if (!skin.chart_colors.empty()) theme.plot_line = theme.plot_bar = skin.chart_colors.front();
    for (std::size_t i = 1; i < std::min(skin.chart_colors.size(), theme.series.size() + 1); ++i)
        theme.series[i - 1] = skin.chart_colors[i];
    if (skin.sizes.padding) theme.card_padding = std::round(*skin.sizes.padding * theme.em / skin_em);
    if (skin.sizes.bar) theme.bar_height = std::round(*skin.sizes.bar * theme.em / skin_em);
    ImFont* heading = skin.heading_face != nullptr ? theme.fonts.*skin.heading_face : nullptr;
    if (skin.heading_font != nullptr) heading = skin.heading_font;
    if (heading != nullptr) theme.fonts.heading = heading;
}

bool SkinPainter::paint(const Skin& skin, const MediaHooks& media, const SkinPaint& what) {
    if (skin.paint && skin.paint(what)) return true;
    if (!media.picture) return false;
    if (std::exchange(skin_, &skin) != &skin) asked_.clear();
    asked_.resize(skin.pictures.size());
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < skin.pictures.size(); ++i) {
        const NineSlice& slices = skin.pictures[i];
        if (slices.part != what.part) continue;
        // Those of the other states too, so that they are there when the mouse comes.
        Asked& asked = asked_[i];
        if (std::exchange(asked.frame, ImGui::GetFrameCount()) != ImGui::GetFrameCount()) {
            asked.picture = media.picture(slices.url);
            const bool has_failed = !asked.picture.problem.empty();
            if (!std::exchange(asked.is_reported, has_failed) && has_failed) problem_ = asked.picture.problem;
        }
        const bool fits = slices.state == what.state || (!found && slices.state == SkinState::normal);
        if (fits && asked.picture.state == Picture::State::ready) found = i;
    }
    if (!found) return false;
    const NineSlice& slices = skin.pictures[*found];
    draw_nine_slice(asked_[*found].picture, slices, what.rect, ImGui::GetColorU32(tinted(what.color, slices.tint)));
    if (what.state == SkinState::selected && slices.state != what.state)
        outline(what.rect, ImGui::GetColorU32(ImGuiCol_CheckMark, 1), 0, 2);
    return true;
}

}  // namespace detail
}  // namespace ima2ui
