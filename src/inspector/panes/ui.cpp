#include "src/inspector/panes/ui.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "protocol/base/report.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/imgui/imgui_fonts.hpp"

namespace ima2ui::inspector {
namespace {

/// More than fits on a line, and as much as is worth reading in one piece.
constexpr std::size_t line_bytes = 600;
constexpr std::size_t paragraph_bytes = 4000;

/// Icons that the Basic catalog lacks.
constexpr std::pair<std::string_view, std::string_view> own_icons[] = {
    {"pick", "M10 10l11 4.2-4.7 2.1-2.1 4.7zM3 3h16v6.5h-1.8V4.8H4.8v12.4h4.7V19H3z"},
    {"filter", "M3.5 6h17v1.9h-17zM6.5 11h11v1.9h-11zM9.8 16h4.4v1.9H9.8z"},
    {"flag", "M5 3.5h14.5L16 8.5l3.5 5H6.9V21H5zM6.9 5.3v6.4H16l-2.2-3.2L16 5.3z"},
    {"copy", "M8 8h13v13H8zM9.8 9.8v9.4h9.4V9.8zM3 3h13v3.2h-1.8V4.8H4.8v9.4h1.4V16H3z"},
    {"dot", "M12 8.5a3.5 3.5 0 1 0 .01 0z"},
    {"layout", "M4 4h7v7H4zM13 4h7v7h-7zM4 13h16v7H4z"},
    {"table", "M4 5h4v3H4zM10 5h10v3H10zM4 10.5h4v3H4zM10 10.5h10v3H10zM4 16h4v3H4zM10 16h10v3H10z"},
};

ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }

const char* end_of(std::string_view text) { return text.data() + text.size(); }

/// A host merges the fonts of other scripts into its usual one, and may do so for the glyphs that it was asked for.
Face face_for(std::string_view text, Face face, const Theme& theme) {
    const auto is_foreign = [](unsigned char byte) { return byte >= 0xD4 && byte != 0xE2; };
    if (std::ranges::none_of(text, is_foreign)) return face;
    theme.font->CalcTextSizeA(theme.em, FLT_MAX, 0, text.data(), end_of(text));
    return face == Face::small ? face : Face::body;
}

}  // namespace

void Ui::begin_frame(const Fonts& fonts) {
    theme = Theme::from_style();
    theme.fonts = fonts;
    theme.shapes = ControlShapes::slim;
    const auto green = [](ImU32 color) { return (color >> IM_COL32_G_SHIFT) & 255U; };
    const bool is_dark = green(theme.text) > green(theme.background);
    panel = is_dark ? mix(theme.background, theme.text, 0.035F) : mix(theme.background, IM_COL32_WHITE, 0.85F);
    added = is_dark ? IM_COL32(92, 205, 140, 255) : IM_COL32(18, 128, 72, 255);
    changed = theme.warning;
    string = is_dark ? IM_COL32(156, 208, 164, 255) : IM_COL32(24, 112, 62, 255);
    scalar = is_dark ? IM_COL32(196, 166, 250, 255) : IM_COL32(116, 62, 200, 255);
    pad = ems(0.7F);
    row = ems(1.5F);
    bar = ems(2.3F);
    if (sightings != nullptr) sightings->clear();
}

float Ui::ems(float count) const { return std::round(count * theme.em); }

ImU32 Ui::color_of(Severity severity) const {
    if (severity == Severity::info) return theme.link;
    return severity == Severity::error ? theme.error : theme.warning;
}

ImU32 Ui::color_of(const Value& value) const {
    if (value.is_string()) return string;
    return value.is_number() || value.is_boolean() || value.is_null() ? scalar : theme.muted;
}

const char* Ui::icon_of(Severity severity) { return name_of(severity).data(); }

ImFont* Ui::font(Face face) const {
    ImFont* chosen = face == Face::code ? theme.fonts.mono : face == Face::strong ? theme.fonts.bold : nullptr;
    return chosen != nullptr ? chosen : theme.font;
}

float Ui::size(Face face) const {
    if (theme.small_text == 1) return theme.em;
    return ems(face == Face::small ? 0.85F : 0.93F);
}

float Ui::width(std::string_view text, Face face) const {
    text = text.substr(0, line_bytes);
    face = face_for(text, face, theme);
    return text.empty() ? 0 : std::ceil(font(face)->CalcTextSizeA(size(face), FLT_MAX, 0, text.data(), end_of(text)).x);
}

void Ui::sight(std::string_view text, const Rect& rect) const {
    if (sightings != nullptr && ImGui::IsRectVisible(rect.center(), {rect.center().x + 1, rect.center().y + 1})) {
        sightings->push_back({std::string(text), rect});
    }
}

float Ui::print(ImVec2 left_middle, std::string_view text, ImU32 color, Face face, float room) {
    if (text.empty() || room <= 0) return 0;
    std::string shown = detail::abridged(text, line_bytes);
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    face = face_for(shown, face, theme);
    float extent = width(shown, face);
    if (extent > room) {
        const std::string_view dots = detail::FontMetrics(font(face), size(face)).has(0x2026) ? "…" : "...";
        const char* end = nullptr;
        font(face)->CalcTextSizeA(size(face), std::max(1.0F, room - width(dots, face)), 0, shown.data(), end_of(shown),
                                  &end);
        shown.resize(static_cast<std::size_t>(end - shown.data()));
        if (shown.empty()) return 0;
        shown += dots;
        extent = width(shown, face);
    }
    const ImVec2 corner{std::round(left_middle.x), std::round(left_middle.y - size(face) / 2)};
    canvas().AddText(font(face), size(face), corner, ImGui::GetColorU32(color), shown.data(), end_of(shown));
    sight(shown, {corner.x, corner.y, extent, size(face)});
    return extent;
}

float Ui::wrapped_height(std::string_view text, Face face, float room) const {
    const std::string shown = detail::abridged(text, paragraph_bytes);
    face = face_for(shown, face, theme);
    return std::ceil(
        font(face)->CalcTextSizeA(size(face), FLT_MAX, std::max(room, theme.em), shown.data(), end_of(shown)).y);
}

void Ui::print_wrapped(ImVec2 corner, std::string_view text, ImU32 color, Face face, float room) {
    const std::string shown = detail::abridged(text, paragraph_bytes);
    face = face_for(shown, face, theme);
    canvas().AddText(font(face), size(face), {std::round(corner.x), std::round(corner.y)}, ImGui::GetColorU32(color),
                     shown.data(), end_of(shown), std::max(room, theme.em));
    if (sightings != nullptr) sight(shown, {corner.x, corner.y, room, wrapped_height(shown, face, room)});
}

void Ui::footnote(Rect& rect, std::string_view text, ImU32 color, float above, float below) {
    const float room = rect.width - 2 * pad;
    const Rect note = cut_bottom(rect, above + wrapped_height(text, Face::small, room) + below);
    print_wrapped({note.x + pad, note.y + above}, text, color, Face::small, room);
}

void Ui::icon(const char* name, ImVec2 center, ImU32 color) {
    const auto [shape, is_new] = icons_.try_emplace(name);
    if (is_new && !shape->second.set_name(name)) {
        for (const auto& [own, path] : own_icons) {
            if (own == name) shape->second.set_path(path);
        }
    }
    const float side = 2 * ems(0.48F);
    shape->second.draw({std::round(center.x - side / 2), std::round(center.y - side / 2)}, side, color);
}

void Ui::tooltip(std::string_view text, Face face) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ems(0.55F), ems(0.35F)});
    if (detail::begin_tooltip()) {
        const float room = std::min(width(text, face) + 1, ems(28));
        print_wrapped(ImGui::GetCursorScreenPos(), text, theme.text, face, room);
        ImGui::Dummy({room, wrapped_height(text, face, room)});
        ImGui::EndTooltip();
    }
    ImGui::PopStyleVar();
}

float Ui::width(const Button& button) const {
    if (button.label.empty()) return ems(1.7F);
    const float icons = (button.icon != nullptr ? ems(1.25F) : 0) + (button.has_menu ? ems(1) : 0);
    return std::min(width(button.label, Face::body), ems(14)) + icons + 2 * ems(0.5F);
}

bool Ui::button(const Button& button, const Rect& rect) {
    const std::string_view name = button.tip != nullptr ? button.tip : button.label;
    ImGui::PushID(name.data(), end_of(name));
    const Press state = button.is_enabled ? press(0, rect) : Press();
    if (state.hovered && button.tip != nullptr && detail::wants_tooltip()) tooltip(button.tip);
    ImGui::PopID();
    if (button.tip != nullptr) sight(name, rect);
    last_button_ = rect;

    const float emphasis = state.held ? 0.14F : state.hovered ? 0.08F : 0;
    ImU32 ink = button.is_on                             ? theme.link
                : button.label.empty() && !state.hovered ? mix(theme.text, theme.muted, 0.6F)
                                                         : theme.text;
    if (button.is_primary && button.is_enabled) {
        fill(rect, mix(theme.accent, theme.text, emphasis), theme.control_rounding);
        ink = theme.on_accent;
    } else {
        fill(rect, button.is_on ? with_alpha(theme.accent, 0.18F + emphasis) : with_alpha(theme.text, emphasis),
             theme.control_rounding);
    }
    if (!button.is_enabled) ink = with_alpha(theme.muted, 0.45F);
    if (button.label.empty()) {
        icon(button.icon, rect.center(), ink);
        return state.pressed;
    }
    float x = rect.x + ems(0.5F);
    if (button.icon != nullptr) {
        icon(button.icon, {x + ems(0.45F), rect.center().y},
             button.is_on || button.is_primary || !button.is_enabled ? ink : theme.muted);
        x += ems(1.25F);
    }
    print({x, rect.center().y}, button.label, ink, Face::body, ems(14));
    if (button.has_menu) icon("expandMore", {rect.max().x - ems(0.8F), rect.center().y}, theme.muted);
    return state.pressed;
}

Press Ui::selectable(const Rect& rect, bool is_selected) {
    const float inset = ems(0.25F);
    const Rect shape{rect.x + inset, rect.y, rect.width - 2 * inset, rect.height};
    const Press state = press(0, shape, Overlap::allowed);
    if (is_selected || state.hovered) {
        fill(shape, is_selected ? with_alpha(theme.accent, 0.2F) : with_alpha(theme.text, 0.055F),
             theme.control_rounding);
    }
    return state;
}

bool Ui::field(const char* name, FieldText& text, const Rect& rect, Face face, ImGuiInputTextFlags flags) {
    const bool is_tall = rect.height >= 3 * size(face);
    const ImVec2 padding{ems(0.45F), is_tall ? ems(0.4F) : std::max(0.0F, std::floor((rect.height - size(face)) / 2))};
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    ImGui::PushID(name);
    const detail::WithFont with_font(font(face), size(face));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
    const bool has_changed = text.edit(0, rect, flags, is_tall ? FieldText::Lines::many : FieldText::Lines::one);
    ImGui::PopStyleVar();
    ImGui::PopID();
    // ImGui wants an item wherever the cursor is put, and the caller may still ask about the field.
    if (cursor.y > ImGui::GetCursorScreenPos().y) ImGui::SetCursorScreenPos(cursor);
    if (text.text().empty() && !is_tall) {
        print({rect.x + padding.x, rect.center().y}, name, with_alpha(theme.muted, 0.8F), Face::body,
              rect.width - 2 * padding.x);
    } else {
        sight(name, rect);
    }
    return has_changed;
}

bool Ui::code_field(const char* name, FieldText& text, Rect rect, std::size_t marked_line) {
    const auto count = static_cast<std::size_t>(std::ranges::count(text.text(), '\n')) + 1;
    const Rect gutter = cut_left(rect, width(std::to_string(count * 10), Face::code) + ems(0.2F));
    // Room for the focus ring.
    cut_left(rect, ems(0.3F));
    const ImVec2 padding{ems(0.45F), ems(0.4F)};
    ImGui::PushID(name);
    const detail::WithFont with_font(font(Face::code), size(Face::code));
    const float pitch = ImGui::GetFontSize();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
    const bool has_changed = text.edit(0, rect, 0, FieldText::Lines::unwrapped);
    ImGui::PopStyleVar();
    ImGui::PopID();
    sight(name, rect);

    ImGui::PushClipRect(gutter.min(), gutter.max(), true);
    for (auto line = static_cast<std::size_t>(text.scroll() / pitch); line < count; ++line) {
        const Rect place{gutter.x, gutter.y + padding.y + static_cast<float>(line) * pitch - text.scroll(),
                         gutter.width, pitch};
        if (place.y > gutter.max().y) break;
        if (line + 1 == marked_line) fill(place, with_alpha(changed, 0.3F));
        Line(*this, place, ems(0.3F)).right_text(std::to_string(line + 1), theme.muted, Face::code);
    }
    ImGui::PopClipRect();
    return has_changed;
}

void Ui::splitter(const char* name, const Rect& rect, Axis axis, float& size, float sign) {
    ImGui::PushID(name);
    const detail::WithItemTrait mouse_only(detail::ItemTrait::skipped_by_keys);
    const Press state = press(0, rect);
    ImGui::PopID();
    sight(name, rect);
    const bool is_across = axis == Axis::horizontal;
    if (state.hovered || state.held)
        ImGui::SetMouseCursor(is_across ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    if (state.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        const ImVec2 mouse = ImGui::GetMousePos();
        size += sign * (is_across ? mouse.x - rect.center().x : mouse.y - rect.center().y) / theme.em;
    }
    // The line is drawn at the edge of the pane that it resizes.
    Rect rest = rect;
    const float thickness = theme.hairline * (state.hovered || state.held ? 2.0F : 1.0F);
    const auto cut = is_across ? (sign > 0 ? cut_left : cut_right) : (sign > 0 ? cut_top : cut_bottom);
    fill(cut(rest, thickness), state.hovered || state.held ? theme.accent : theme.border);
}

Rect Ui::next(float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float room = ImGui::GetContentRegionAvail().x;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Dummy({room, height});
    ImGui::PopStyleVar();
    return {corner.x, corner.y, room, height};
}

void Ui::paragraph(std::string_view text, ImU32 color, Face face, float indent) {
    const float room = ImGui::GetContentRegionAvail().x - 2 * pad - indent;
    const Rect rect = next(wrapped_height(text, face, room) + 2 * ems(0.15F));
    print_wrapped({rect.x + pad + indent, rect.y + ems(0.15F)}, text, color, face, room);
}

void Ui::heading(std::string_view text) {
    next(ems(0.6F));
    Line(*this, next(row)).text(text, theme.text, Face::strong);
}

void Ui::rows(std::size_t count, float height, const std::function<void(std::size_t, const Rect&)>& draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            draw(static_cast<std::size_t>(i), next(height));
            ImGui::PopID();
        }
    }
}

void Ui::reveal(std::size_t index, float height) {
    const float top = ImGui::GetCursorPosY() + static_cast<float>(index) * height;
    const float view = ImGui::GetWindowHeight();
    const float scroll = ImGui::GetScrollY();
    if (top >= scroll && top + height <= scroll + view) return;
    // A step scrolls by as little as it can, and a jump lands in the middle.
    const bool is_near = top > scroll - 2 * height && top < scroll + view + height;
    ImGui::SetScrollY(std::max(0.0F, !is_near ? top - (view - height) / 2 : top < scroll ? top : top + height - view));
}

void Ui::notice(std::string_view title, std::string_view text) {
    const float room = std::min(ImGui::GetContentRegionAvail().x - 2 * pad, ems(20));
    const float height = row + wrapped_height(text, Face::body, room);
    next(std::max(pad, std::floor((ImGui::GetContentRegionAvail().y - height) * 0.4F)));
    const Rect rect = next(height);
    const float left =
        rect.center().x - std::min(room, std::max(width(title, Face::strong), width(text, Face::body) + 1)) / 2;
    print({left, rect.y + row / 2}, title, theme.text, Face::strong, room);
    print_wrapped({left, rect.y + row}, text, theme.muted, Face::body, room);
}

bool Ui::begin_pane(const char* name, const Rect& rect, ImGuiWindowFlags flags) {
    ImGui::SetCursorScreenPos(rect.min());
    return detail::begin_child(name, {std::max(1.0F, rect.width), std::max(1.0F, rect.height)},
                               detail::ChildKind::plain, flags | ImGuiWindowFlags_NoBackground);
}

bool Ui::begin_menu(const char* name, bool was_pressed) {
    if (was_pressed) ImGui::OpenPopup(name);
    if (!ImGui::IsPopupOpen(name)) return false;
    // Toward the middle of the window, where there is room.
    const bool is_on_left = last_button_.center().x < ImGui::GetWindowPos().x + ImGui::GetWindowWidth() * 0.7F;
    ImGui::SetNextWindowPos({is_on_left ? last_button_.x : last_button_.max().x, last_button_.max().y + ems(0.25F)},
                            ImGuiCond_Always, {is_on_left ? 0.0F : 1.0F, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {pad, pad});
    const bool is_open = ImGui::BeginPopup(name);
    ImGui::PopStyleVar();
    // ImGui would only leave a text field in it, and without keyboard navigation do nothing.
    if (is_open && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) ImGui::CloseCurrentPopup();
    return is_open;
}

bool Ui::menu_item(const char* label, const char* keys, bool is_checked, bool is_enabled) {
    const detail::WithFont with_font(nullptr, size(Face::body));
    const bool is_chosen = ImGui::MenuItem(label, keys, is_checked, is_enabled);
    const ImVec2 corner = ImGui::GetItemRectMin();
    sight(label, {corner.x, corner.y, ImGui::GetItemRectSize().x, ImGui::GetItemRectSize().y});
    return is_chosen;
}

Rect cut_top(Rect& rect, float height) {
    height = std::min(height, rect.height);
    rect.y += height;
    rect.height -= height;
    return {rect.x, rect.y - height, rect.width, height};
}

Rect cut_bottom(Rect& rect, float height) {
    height = std::min(height, rect.height);
    rect.height -= height;
    return {rect.x, rect.max().y, rect.width, height};
}

Rect cut_left(Rect& rect, float width) {
    width = std::min(width, rect.width);
    rect.x += width;
    rect.width -= width;
    return {rect.x - width, rect.y, width, rect.height};
}

Rect cut_right(Rect& rect, float width) {
    width = std::min(width, rect.width);
    rect.width -= width;
    return {rect.max().x, rect.y, width, rect.height};
}

}  // namespace ima2ui::inspector
