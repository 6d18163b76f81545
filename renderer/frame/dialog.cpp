#include "renderer/frame/dialog.hpp"

#include <ima2ui/look.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/frame/emit.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/layout/measure.hpp"

namespace ima2ui::detail {
namespace {

/// Around a dialog's content. The strip at the top holds the button that closes it.
struct Chrome {
    explicit Chrome(const Theme& theme)
        : margin(theme.card_padding), side(theme.card_padding), top(std::round(theme.em * 1.9F)) {}

    Rect around(const Rect& content) const {
        return {content.x - side, content.y - top, content.width + 2 * side, content.height + top + side};
    }

    float margin;
    float side;
    float top;
};

bool close_button(const Theme& theme, const Rect& panel) {
    const float side = std::round(theme.em * 1.4F);
    const float inset = std::round(theme.em * 0.3F);
    const Rect rect{panel.max().x - inset - side, panel.y + inset, side, side};
    const Press state = press(0, rect);
    if (state.hovered) fill(rect, theme.well, theme.control_rounding);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = ImGui::GetColorU32(state.hovered ? theme.text : theme.muted);
    const ImVec2 center(rect.center().x - 0.5F, rect.center().y - 0.5F);
    const float arm = std::round(side * 0.2F);
    for (const float slope : {-arm, arm}) {
        list.AddLine({center.x - arm, center.y - slope}, {center.x + arm, center.y + slope}, color, theme.em / 11);
    }
    return state.pressed;
}

void paint_panel(const Theme& theme, const Rect& cover, const Rect& panel) {
    fill(cover, with_alpha(mix(theme.background, IM_COL32_BLACK, 0.6F), 0.6F), theme.card_rounding);
    if (paint_part(theme, {.part = SkinPart::panel, .rect = panel})) return;
    fill(panel, theme.background, theme.card_rounding);
    fill(panel, theme.card, theme.card_rounding);
    outline(panel, theme.border, theme.card_rounding, theme.hairline);
}

/// True if the user closed it.
bool emit_contents(SurfaceView& view, Group& dialog, const Rect& cover, const Rect& panel) {
    paint_panel(view.theme, cover, panel);
    const Chrome chrome(view.theme);
    Node node(view, dialog.owner);
    dialog.owner.widget->draw_dialog_title(
        node, {panel.x + chrome.side, panel.y, panel.width - chrome.side - chrome.top, chrome.top});
    const Visible outer = std::exchange(view.pen.visible, clip_rectangle());
    emit(dialog, view.origin);
    view.pen.visible = outer;

    bool closes = close_button(view.theme, panel);
    if (&dialog != view.dialogs.back()) return false;
    for (const ImGuiKey key : {ImGuiKey_Escape, ImGuiKey_GamepadFaceRight}) closes = shortcut(key) || closes;
    const bool is_outside = ImGui::IsWindowHovered() && !ImGui::IsMouseHoveringRect(panel.min(), panel.max());
    return closes || (is_outside && ImGui::IsMouseClicked(ImGuiMouseButton_Left));
}

/// A dialog that opens while the user is elsewhere takes neither the focus nor the view.
OpenDialog open(Group& dialog, const Rect& panel, const Visible& visible) {
    if (!ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) return {imgui_id(dialog.owner)};
    if (panel.y < visible.min.y || panel.max().y > visible.max.y) {
        ImGui::SetScrollFromPosY(panel.center().y - ImGui::GetWindowPos().y);
    }
    return {imgui_id(dialog.owner), focused_window()};
}

void emit_dialog(SurfaceView& view, std::size_t level) {
    Group& dialog = *view.dialogs[level];
    const Visible& visible = view.pen.visible;
    // A little past the surface, so that its edge does not run along the text there.
    const float beyond = std::floor(view.theme.gap / 2);
    const auto top = static_cast<float>(std::max(view.origin.y - beyond, visible.min.y));
    const auto bottom = static_cast<float>(std::min(view.origin.y + view.size.y + beyond, visible.max.y));
    const Rect cover{static_cast<float>(view.origin.x) - beyond, top, view.size.x + 2 * beyond, bottom - top};
    if (cover.width < 1 || cover.height < 1) return;
    const ImVec2 corner = (view.origin + Point::of(dialog.rect.min())).rounded();
    const Rect panel = Chrome(view.theme).around({corner.x, corner.y, dialog.rect.width, dialog.rect.height});

    const bool has_just_opened = level == view.open_dialogs.size();
    if (has_just_opened) view.open_dialogs.push_back(open(dialog, panel, visible));
    ImGui::SetCursorScreenPos(cover.min());
    ImGui::SetNextWindowScroll({0, 0});
    ImGui::PushID(imgui_id(dialog.owner));
    // A window of its own puts it above the lists that scroll, and keeps the keyboard's focus inside.
    if (begin_child(
            "dialog", {cover.width, cover.height}, ChildKind::plain,
            ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
        if (has_just_opened && view.open_dialogs.back().opener_window != 0) focus_first_item();
        const Blocked blocked(level + 1 < view.dialogs.size());
        if (emit_contents(view, dialog, cover, panel)) {
            Node node(view, dialog.owner);
            dialog.owner.widget->dismiss(node);
        }
    }
    ImGui::EndChild();
    ImGui::PopID();
}

/// Returns the focus from the dialogs that have closed.
void forget_closed(SurfaceView& view) {
    std::size_t kept = 0;
    while (kept < std::min(view.dialogs.size(), view.open_dialogs.size()) &&
           view.open_dialogs[kept].owner_id == view.dialogs[kept]->owner.imgui_id) {
        ++kept;
    }
    if (kept == view.open_dialogs.size()) return;
    if (ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) focus_window(view.open_dialogs[kept].opener_window);
    view.open_dialogs.resize(kept);
}

}  // namespace

float arrange_dialogs(SurfaceView& view, float width, float most_height) {
    const Chrome chrome(view.theme);
    const float around = 2 * chrome.margin + chrome.top + chrome.side;
    const float widest = std::max(0.0F, width - 2 * (chrome.margin + chrome.side));
    float needed = 0;
    // Arranging a dialog may append the dialogs inside it to this list.
    for (std::size_t i = 0; i < view.dialogs.size(); ++i) {  // NOLINT(modernize-loop-convert)
        Group& dialog = *view.dialogs[i];
        Node node(view, dialog.owner);
        const float fitting = std::clamp(widths(dialog).natural, 18 * view.theme.em, 32 * view.theme.em);
        const float asked = dialog.owner.widget->dialog_width(node);
        const float wanted = asked > 0 ? asked : fitting;
        dialog.rect.width = std::floor(std::min(wanted, widest));
        const Heights& own = heights(dialog, dialog.rect.width);
        dialog.rect.height = std::clamp(std::floor(most_height - around), own.natural - own.slack, own.natural);
        arrange(dialog, {{}, {dialog.rect.width, dialog.rect.height}});
        needed = std::max(needed, dialog.rect.height + around);
    }
    return needed;
}

void center_dialogs(SurfaceView& view, const Visible& visible) {
    const Chrome chrome(view.theme);
    const double middle = (std::max(0.0, visible.min.y) + std::min<double>(view.size.y, visible.max.y)) / 2;
    for (Group* dialog : view.dialogs) {
        const float height = chrome.around(dialog->rect).height;
        const float lowest = std::max(chrome.margin, view.size.y - chrome.margin - height);
        dialog->rect.x = std::floor((view.size.x - dialog->rect.width) / 2);
        dialog->rect.y =
            std::floor(std::clamp(static_cast<float>(middle) - height / 2, chrome.margin, lowest)) + chrome.top;
    }
}

void emit_dialogs(SurfaceView& view) {
    forget_closed(view);
    for (std::size_t level = 0; level < view.dialogs.size(); ++level) emit_dialog(view, level);
}

}  // namespace ima2ui::detail
