#include "src/standalone/look.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/imgui/imgui_host.hpp"
#include "src/standalone/resources.hpp"

namespace ima2ui::standalone {
namespace {

constexpr ImU32 rgb(unsigned hex) { return IM_COL32((hex >> 16U) & 255U, (hex >> 8U) & 255U, hex & 255U, 255); }

Skin::Colors palette(ThemeName theme) {
    const bool is_light = theme == ThemeName::light;
    const auto either = [&](unsigned dark, unsigned light) { return rgb(is_light ? light : dark); };
    return {.background = either(0x16181D, 0xF3F4F7),
            .raised = either(0x22252C, 0xFFFFFF),
            .text = either(0xE7E9EE, 0x1C2028),
            .muted = either(0x9AA1AE, 0x636B79),
            .accent = either(0x3D7BF5, 0x2563EB),
            .border = either(0x3B404B, 0xC4C9D3),
            .button = either(0x2C3039, 0xE0E3EA),
            .field = either(0x121418, 0xFFFFFF)};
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
        Skin{.colors = palette(look.theme)}.restyle(style, own_font_size);
        shape(style);
    }
    const float border = style.FrameBorderSize;
    style.ScaleAllSizes(look.scale);
    style.FrameBorderSize = border * std::max(1.0F, std::floor(look.scale));
    detail::set_text_size(style, look.theme == ThemeName::imgui ? stock_font_size : own_font_size, look.scale);
    return style;
}

const Skin* skin_for(ThemeName theme) {
    static const Skin slim;
    return theme == ThemeName::imgui ? nullptr : &slim;
}

std::string skin_file_for(const std::string& name, std::string_view resource_folder) {
    const bool is_ours = name == "parchment" || name == "sci-fi";
    return is_ours ? as_utf8(resource("skins", resource_folder) / name / "skin.json") : name;
}

Gui::Gui(const Look& look) : fonts_(look) {
    if (!look.skin.empty()) {
        if (const std::optional<Error> failure = skin_file_.emplace(as_path(look.skin)).load())
            throw Unusable(failure->message);
    } else if (!look.skin_json.empty()) {
        Result<Skin> skin = Skin::parse(look.skin_json);
        if (!skin) throw Unusable(skin.error().message);
        given_skin_ = std::move(*skin);
    }
    set_look(look);
}

std::optional<Error> Gui::reload_skin() {
    const std::optional<Error> failure = skin_file_ ? skin_file_->load() : std::nullopt;
    set_look(look_);
    return failure;
}

void Gui::set_look(const Look& look) {
    look_ = look;
    ImGui::GetStyle() = style_for(look);
    const Skin* own = skin_file_ ? &skin_file_->skin() : given_skin_ ? &*given_skin_ : nullptr;
    set_skin(own != nullptr ? own : skin_for(look.theme));
    // The window around the surfaces takes its colours too.
    if (own != nullptr) own->restyle(ImGui::GetStyle(), own_font_size * look.scale);
    ImGui::GetIO().FontDefault = look.theme == ThemeName::imgui ? fonts_.stock() : fonts_.regular();
    set_faces(fonts_.faces(look.theme));
}

}  // namespace ima2ui::standalone
