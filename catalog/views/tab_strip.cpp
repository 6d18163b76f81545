#include "catalog/views/tab_strip.hpp"

#include <cmath>

#include "catalog/views/flow.hpp"
#include "catalog/views/paint.hpp"
#include "renderer/imgui/imgui_bridge.hpp"
#include "renderer/imgui/imgui_host.hpp"

namespace ima2ui::views {
namespace {

float padding(const Theme& theme) { return has_imgui_shapes(theme) ? theme.control_padding : ems(theme, 0.65F); }
float title_inset(const Theme& theme) { return std::floor((theme.control_height - theme.em) / 2); }
float underline(const Theme& theme) { return has_imgui_shapes(theme) ? 0 : 2 * theme.hairline; }
float spacing(const Theme& theme) {
    return has_imgui_shapes(theme) ? std::round(ImGui::GetStyle().ItemInnerSpacing.x) : 0;
}
ImU32 selected_tab_color() { return detail::style_color(detail::color_slots().selected_tab); }

/// Gives the colour for its title.
ImU32 paint_tab(const Theme& theme, const Rect& rect, bool is_open, const Press& state, ImU32 ink) {
    if (has_imgui_shapes(theme)) {
        const ImU32 color = state.hovered ? detail::style_color(ImGuiCol_TabHovered)
                            : is_open     ? selected_tab_color()
                                          : detail::style_color(ImGuiCol_Tab);
        ImGui::GetWindowDrawList()->AddRectFilled({rect.x, rect.y + 1}, rect.max(), ImGui::GetColorU32(color),
                                                  ImGui::GetStyle().TabRounding, ImDrawFlags_RoundCornersTop);
        return ink;
    }
    const float bar = underline(theme);
    paint_hover(theme, {rect.x, rect.y, rect.width, rect.height - 2 * bar}, state);
    if (is_open) fill({rect.x, rect.max().y - bar, rect.width, bar}, theme.accent);
    return is_open || state.hovered ? ink : theme.muted;
}

}  // namespace

Widths TabStrip::widths(const Theme& theme, Children page) const {
    const Widths below = page.widths();
    float least = below.min;
    float strip = 0;
    for (const Tab& tab : tabs_) {
        least = std::max(least, tab.title.min_width() + 2 * padding(theme));
        strip += tab.title.natural_width() + 2 * padding(theme) + spacing(theme);
    }
    // It fills, so that its width does not jump from one tab to the next.
    return Widths::filling(least, std::max(below.natural, strip));
}

Heights TabStrip::heights(const Theme& theme, Children page, float width) {
    Flow flow(width, spacing(theme));
    for (Tab& tab : tabs_) {
        const float own = std::min(width, tab.title.natural_width() + 2 * padding(theme));
        tab.rect =
            flow.add(own, tab.title.height(own - 2 * padding(theme)) + 2 * title_inset(theme) + underline(theme));
    }
    height_ = flow.height();
    page_top_ = height_ + std::round(theme.gap * 1.25F);
    const Heights below = page.heights(width);
    return {page_top_ + below.natural, below.slack};
}

std::optional<std::size_t> TabStrip::draw(const Theme& theme, const Rect& box, std::size_t open, ImU32 ink) {
    std::optional<std::size_t> pressed;
    fill({box.x, box.y + height_ - theme.hairline, box.width, theme.hairline},
         has_imgui_shapes(theme) ? selected_tab_color() : theme.border);
    for (std::size_t i = 0; i < tabs_.size(); ++i) {
        const Rect rect = moved(tabs_[i].rect, box.min());
        const Press state = press(static_cast<int>(i), rect);
        if (state.pressed) pressed = i;
        if (!ImGui::IsItemVisible() || !has_room_to_draw()) continue;
        tabs_[i].title.draw(theme, {rect.x + padding(theme), rect.y + title_inset(theme)},
                            rect.width - 2 * padding(theme), paint_tab(theme, rect, i == open, state, ink));
    }
    return pressed;
}

}  // namespace ima2ui::views
