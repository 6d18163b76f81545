#include "renderer/theme/surface_theme.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

/// "Source Code Pro" and "SourceCodePro-Regular.ttf" give the same.
std::string family_of(std::string_view name) {
    std::string family;
    for (const char letter : name.substr(0, name.find_first_of("-.,"))) {
        if (is_letter(letter) || is_digit(letter)) family += to_lower(letter);
    }
    return family;
}

ImFont* font_named(std::string_view name, ImFont* current) {
    const std::string family = family_of(name);
    if (family.empty() || family == family_of(current->GetDebugName())) return current;
    for (ImFont* font : ImGui::GetIO().Fonts->Fonts) {
        if (family_of(font->GetDebugName()) == family) return font;
    }
    return current;
}

float icon_side(const SurfaceView& view) {
    const bool has_icon = view.options.media.picture && !view.surface.theme["iconUrl"].string().empty();
    return has_icon ? std::round(view.theme.em * 1.25F) : 0;
}

float name_indent(const SurfaceView& view) {
    return icon_side(view) > 0 ? icon_side(view) + std::round(view.theme.em * 0.4F) : 0;
}

}  // namespace

void apply_surface_theme(SurfaceView& view) {
    const Value& wishes = view.surface.theme;
    Theme& theme = view.theme = view.host_theme;
    const std::string_view color = wishes["primaryColor"].string();
    if (const auto accent = parse_color(color); accent && color.size() == 7) theme.set_accent(*accent);
    if (ImFont* font = font_named(wishes["font"].string(), theme.font); font != theme.font) {
        theme.font = font;
        theme.fonts.bold = theme.fonts.italic = theme.fonts.bold_italic = nullptr;
    }
    view.agent_name.set(theme, abridged(wishes["agentDisplayName"].string()),
                        {.scale = theme.small_text, .bold = true});
}

float attribution_height(SurfaceView& view, float width) {
    const float name = view.agent_name.empty() ? 0 : view.agent_name.height(width - name_indent(view));
    const float height = std::max(name, icon_side(view));
    return height > 0 ? height + view.theme.gap : 0;
}

void draw_attribution(SurfaceView& view) {
    const Theme& theme = view.theme;
    const ImVec2 origin = view.origin.rounded();
    const float side = icon_side(view);
    if (side > 0 && ImGui::IsRectVisible(origin, {origin.x + side, origin.y + side})) {
        const Picture icon = view.options.media.picture(view.surface.theme["iconUrl"].string());
        const ImVec2 corner(origin.x + side, origin.y + side);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (icon.state == Picture::State::ready) {
            list.AddImageRounded(icon.texture, origin, corner, icon.uv_min, icon.uv_max,
                                 ImGui::GetColorU32(IM_COL32_WHITE), side / 2);
        } else {
            list.AddRectFilled(origin, corner, ImGui::GetColorU32(theme.well), side / 2);
        }
    }
    if (view.agent_name.empty()) return;
    const float drop = std::floor(std::max(0.0F, side / 2 - view.agent_name.midline()));
    view.agent_name.draw(theme, {origin.x + name_indent(view), origin.y + drop}, view.size.x - name_indent(view),
                         theme.muted);
}

}  // namespace ima2ui::detail
