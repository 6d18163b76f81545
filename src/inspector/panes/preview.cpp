#include "src/inspector/panes/preview.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/client/topology.hpp"
#include "renderer/frame/renderer_access.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/imgui/imgui_fonts.hpp"

namespace ima2ui::inspector {
namespace {

using detail::Instance;
using detail::Located;

/// An instance on the screen, and the part of the screen that the lists around it show.
struct Spot {
    const Instance& instance;
    Rect box;
    Rect clip;
};

Rect overlap(const Rect& one, const Rect& other) {
    const ImVec2 min{std::max(one.x, other.x), std::max(one.y, other.y)};
    return {min.x, min.y, std::min(one.max().x, other.max().x) - min.x, std::min(one.max().y, other.max().y) - min.y};
}

bool contains(const Rect& rect, ImVec2 point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.max().x && point.y < rect.max().y;
}

Rect grown(const Rect& rect, float by) { return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by}; }

/// `visit` returns false to pass over what is inside. Open dialogs come last.
void visit_spots(const Located& located, const Rect& clip, const std::function<bool(const Spot&)>& visit) {
    const Instance& instance = *located.instance;
    const ImVec2 corner = (instance.view.origin + located.corner + detail::Point{0, instance.inset}).rounded();
    const Rect box{corner.x, corner.y, instance.size.x, instance.size.y};
    if (!visit({instance, box, clip})) return;
    for (const auto& group : instance.groups) {
        if (!group || group->placement == detail::Placement::dialog) continue;
        for (const auto& child : group->children) {
            const Located below = detail::locate_child(located, {group->slot, child->index});
            if (below.instance != nullptr)
                visit_spots(below, group->scroller.overflows ? overlap(clip, box) : clip, visit);
        }
    }
}

void visit_spots(Investigation& investigation, const Rect& clip, const std::function<bool(const Spot&)>& visit) {
    for (const auto& view : detail::RendererAccess(investigation.renderer()).views()) {
        if (!view->root) continue;
        visit_spots(detail::locate_root(*view), clip, visit);
        for (const detail::Group* dialog : view->dialogs) {
            for (const auto& child : dialog->children) {
                const Located below = detail::locate_child({&dialog->owner}, {dialog->slot, child->index});
                if (below.instance != nullptr) visit_spots(below, clip, visit);
            }
        }
    }
}

ElementName name_of(const Instance& instance) {
    return {instance.view.surface.id, instance.id.text(), instance.scope().path};
}

/// The one in that scope, or else the first of that id.
std::optional<Spot> find_spot(Investigation& investigation, const ElementName& name, const Rect& clip) {
    std::optional<Spot> found;
    bool is_exact = false;
    visit_spots(investigation, clip, [&](const Spot& spot) {
        if (is_exact || spot.instance.view.surface.id != name.surface) return false;
        if (spot.instance.id.string() != name.component) return true;
        is_exact = spot.instance.scope().path == name.scope;
        if (is_exact || (!found && name.scope.size() == 0)) found.emplace(spot);
        return true;
    });
    return found;
}

enum class Novelty : std::uint8_t { none, added, changed };

Novelty novelty_of(const Instance& instance, const State& before) {
    const Surface* old = before.find(instance.view.surface.id);
    const Value& source = instance.view.surface.components.source(instance.id.string());
    if (!source.is_defined()) return Novelty::none;
    if (old == nullptr || !old->components.source(instance.id.string()).is_defined()) return Novelty::added;
    if (instance.row_scope.index && !read(old->data_model, instance.row_scope.path).is_defined()) return Novelty::added;
    if (old->components.source(instance.id.string()) != source) return Novelty::changed;
    if (old->data_model.same(instance.view.surface.data_model)) return Novelty::none;
    for (const auto& [path, value] : instance.reads.entries()) {
        // The rows of a template speak for themselves.
        const auto is_repeated = [&](const detail::ChildSet& rows) {
            return rows.collection.size() > 0 && rows.collection.same(value);
        };
        if (std::ranges::any_of(instance.resolved.children, is_repeated)) continue;
        if (read(old->data_model, path.is_relative() ? instance.scope().path / path : path) != value)
            return Novelty::changed;
    }
    return Novelty::none;
}

void mark(const Ui& ui, const Spot& spot, ImU32 color, float wash) {
    // A blank component has no size, but must still be marked on the screen.
    Rect box = grown(spot.box, 2 * ui.theme.hairline);
    box.width = std::max(box.width, ui.ems(1));
    const Rect clip = grown(spot.clip, 3 * ui.theme.hairline);
    ImGui::PushClipRect(clip.min(), clip.max(), true);
    fill(box, with_alpha(color, wash), ui.ems(0.2F));
    outline(box, color, ui.ems(0.2F), ui.theme.hairline);
    ImGui::PopClipRect();
}

void label(Ui& ui, const Spot& spot, const Rect& clip) {
    const Value& type = spot.instance.view.surface.components.source(spot.instance.id.string())["component"];
    const std::string text = (type.is_defined() ? type.text() : "Missing") + "  " + spot.instance.id.text() + "   " +
                             Value(spot.box.width).text() + " × " + Value(spot.box.height).text();
    Rect tag{0, spot.box.y - ui.ems(1.45F), std::min(ui.width(text, Face::small) + 2 * ui.ems(0.4F), clip.width),
             ui.ems(1.2F)};
    tag.x = std::max(clip.x, std::min(spot.box.x - 2 * ui.theme.hairline, clip.max().x - tag.width));
    if (tag.y < clip.y) tag.y = std::min(spot.box.max().y + ui.ems(0.25F), clip.max().y - tag.height);
    fill(tag, ui.theme.accent, ui.ems(0.2F));
    Line(ui, tag, ui.ems(0.4F)).text(text, ui.theme.on_accent, Face::small);
}

void mark_changes(const Ui& ui, Investigation& investigation, const Rect& clip) {
    const State& before = investigation.before();
    visit_spots(investigation, clip, [&](const Spot& spot) {
        const Rect seen = overlap(grown(spot.box, 1), spot.clip);
        if (seen.width <= 0 || seen.height <= 0) return false;
        const Novelty novelty = novelty_of(spot.instance, before);
        if (novelty != Novelty::none)
            mark(ui, spot, novelty == Novelty::added ? ui.added : ui.changed,
                 spot.instance.groups.empty() ? 0.1F : 0.03F);
        return novelty != Novelty::added;
    });
}

void pick(Ui& ui, Investigation& investigation, const Rect& clip) {
    const bool by_middle_click = ImGui::IsMouseReleased(ImGuiMouseButton_Middle);
    if (!investigation.is_picking && !by_middle_click) return;
    const ImVec2 mouse = ImGui::GetMousePos();
    std::optional<Spot> under;
    visit_spots(investigation, clip, [&](const Spot& spot) {
        Rect box = spot.box;
        box.width = std::max(box.width, ui.ems(1));
        if (!contains(overlap(box, spot.clip), mouse)) return false;
        under.emplace(spot);
        return true;
    });
    if (!under) return;
    mark(ui, *under, ui.theme.accent, 0.18F);
    label(ui, *under, clip);
    if (!by_middle_click && !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) return;
    investigation.select_element(name_of(under->instance));
    investigation.is_picking = false;
}

std::string why_blank(const Surface& surface, const Limits& limits) {
    if (surface.statements.is_defined())
        return surface.statements["root"].is_defined() ? "Its statement 'root' gives no component."
                                                       : "It has no statement 'root' yet.";
    if (surface.components.size() == 0) return "It has no components yet.";
    const std::vector<Diagnostic> missing = detail::what_is_missing(surface, Severity::info, limits);
    return missing.empty() ? "It has no root yet." : missing[0].message;
}

/// Says why, for each surface that shows nothing.
void explain_blank_surfaces(Ui& ui, Investigation& investigation, bool is_alone) {
    constexpr std::size_t most = 8;
    std::size_t count = 0;
    for (const Surface& surface : investigation.now().surfaces) {
        if (surface.components.source(surface.root_id).is_defined() || ++count > most) continue;
        const std::string title = "Surface " + detail::quote(surface.id) + " is blank";
        const std::string reason = why_blank(surface, investigation.client().options.limits);
        if (is_alone) return ui.notice(title, reason);
        ui.heading(title);
        ui.paragraph(reason, ui.theme.muted);
    }
}

/// ImGui's style and font are those of the preview for as long as it lives.
class Restyled {
public:
    Restyled(const PreviewTheme* theme, float scale)
        : Restyled(theme != nullptr ? theme->style : ImGui::GetStyle(), theme != nullptr ? theme->font : nullptr,
                   scale) {}

private:
    Restyled(const ImGuiStyle& style, ImFont* font, float scale)
        : size_(detail::text_size(style, font) * scale), style_(scaled(style, scale)), font_(font, size_) {}

    static ImGuiStyle scaled(ImGuiStyle style, float scale) {
        if (scale != 1) style.ScaleAllSizes(scale);
        return style;
    }

    float size_;
    detail::WithStyle style_;
    detail::WithFont font_;
};

}  // namespace

std::optional<Rect> box_of(Investigation& investigation, const ElementName& name) {
    const std::optional<Spot> spot = find_spot(investigation, name, {});
    return spot ? std::optional(spot->box) : std::nullopt;
}

void Preview::draw_bar(Ui& ui, Investigation& investigation, const Rect& rect) {
    Line bar(ui, rect, ui.ems(0.3F));
    if (bar.button({.label = "Pick", .icon = "pick", .tip = "Pick an element", .is_on = investigation.is_picking})) {
        investigation.is_picking = !investigation.is_picking;
    }
    const auto percent = [](float factor) { return Value(std::round(factor * 100)).text() + "%"; };
    const auto pixels = [](float size) { return size > 0 ? Value(size).text() + " px" : "Fit"; };
    if (ui.begin_menu("scale", bar.right_button({.label = percent(scale), .tip = "Scale", .has_menu = true}))) {
        for (const float choice : {0.75F, 1.0F, 1.25F, 1.5F, 2.0F}) {
            if (ui.menu_item(percent(choice).c_str(), nullptr, scale == choice)) scale = choice;
        }
        ImGui::EndPopup();
    }
    if (ui.begin_menu("theme", bar.right_button({.label = theme ? std::string_view(themes[*theme].name) : "Theme",
                                                 .tip = "Theme of the preview",
                                                 .has_menu = true}))) {
        if (ui.menu_item("As the inspector", nullptr, !theme)) theme.reset();
        for (std::size_t i = 0; i < themes.size(); ++i) {
            if (ui.menu_item(themes[i].name.c_str(), nullptr, theme == i)) theme = i;
        }
        ImGui::EndPopup();
    }
    if (ui.begin_menu("width", bar.right_button({.label = pixels(width), .tip = "Width", .has_menu = true}))) {
        for (const float choice : {0.0F, 250.0F, 360.0F, 480.0F, 720.0F, 1024.0F}) {
            if (ui.menu_item(pixels(choice).c_str(), nullptr, width == choice)) width = choice;
        }
        ImGui::EndPopup();
    }
    bar.skip(ui.ems(0.4F));
    bar.text(investigation.playhead.stop_reason(), ui.theme.warning, Face::small);
}

void Preview::draw_sheet(Ui& ui, Investigation& investigation) {
    const PreviewTheme* look = theme ? &themes[*theme] : nullptr;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float margin = ui.ems(0.7F);
    const float padding = std::round(12 * scale * detail::display_scale());
    const float unit = scale * detail::display_scale();
    Rect sheet{0, ImGui::GetCursorScreenPos().y, width > 0 ? std::round(width * unit) : room.x - 2 * margin,
               room.y - margin};
    sheet.x = ImGui::GetCursorScreenPos().x + std::max(margin, std::floor((room.x - sheet.width) / 2));
    shown_width_ = std::round(sheet.width / unit);
    if (sheet.width < 2 * padding || sheet.height < 2 * padding) return;

    const std::vector<Surface>& surfaces = investigation.now().surfaces;
    const bool shows_any = std::ranges::any_of(
        surfaces, [](const Surface& surface) { return surface.components.source(surface.root_id).is_defined(); });
    const ImU32 paper = look != nullptr && shows_any
                            ? with_alpha(ImGui::ColorConvertFloat4ToU32(look->style.Colors[ImGuiCol_WindowBg]), 1)
                            : ui.theme.background;
    fill(sheet, paper, ui.theme.card_rounding);
    outline(grown(sheet, ui.theme.hairline), ui.theme.border, ui.theme.card_rounding, ui.theme.hairline);

    ImGui::SetCursorScreenPos(sheet.min());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    const bool is_shown = detail::begin_child("surfaces", {sheet.width, sheet.height}, detail::ChildKind::padded,
                                              ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    if (is_shown) {
        detail::RendererAccess(investigation.renderer()).set_fonts(look != nullptr ? look->faces : ui.theme.fonts);
        if (!themes.empty()) investigation.renderer().set_skin(look != nullptr ? look->skin : skin);
        {
            const Restyled restyled(look, scale);
            const detail::Blocked blocked(investigation.is_picking);
            investigation.renderer().draw({.max_height = sheet.height - 2 * padding});
        }
        if (surfaces.empty()) ui.notice("No surface", "Nothing is drawn before a createSurface message.");
        explain_blank_surfaces(ui, investigation, surfaces.size() == 1);
        if (has_changed(revealed_, investigation.selections) && investigation.element) {
            const std::optional<Rect> box = box_of(investigation, *investigation.element);
            if (box && (box->max().y < sheet.y || box->y > sheet.max().y))
                ImGui::SetScrollFromPosY(box->y - sheet.y, 0.3F);
        }
    }
    const bool is_hovered =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    has_focus_ = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    ImGui::EndChild();
    ImGui::SameLine(0, 0);
    ImGui::Dummy({sheet.width > room.x - 2 * margin ? margin : 0, 0});

    // In a window of their own, which lies above those of scrolling lists.
    if (Ui::begin_pane("marks", sheet, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar) && is_shown) {
        if (investigation.playhead.motion() != Playhead::Motion::following && investigation.tab != Tab::element)
            mark_changes(ui, investigation, sheet);
        const bool shows_element =
            investigation.element &&
            (investigation.tab == Tab::element ||
             (investigation.pointed && investigation.pointed->first == investigation.playhead.entry()));
        if (const auto spot = shows_element ? find_spot(investigation, *investigation.element, sheet) : std::nullopt) {
            mark(ui, *spot, ui.theme.accent, 0.1F);
        }
        if (is_hovered) pick(ui, investigation, sheet);
    }
    Ui::end_pane();
}

void Preview::draw(Ui& ui, Investigation& investigation, Rect rect) {
    draw_bar(ui, investigation, cut_top(rect, ui.bar));
    if (Ui::begin_pane("canvas", rect, ImGuiWindowFlags_HorizontalScrollbar)) {
        Ui::next(2 * ui.theme.hairline);
        draw_sheet(ui, investigation);
    }
    Ui::end_pane();
}

}  // namespace ima2ui::inspector
