#include <ima2ui/overlay.hpp>

#include <ima2ui/look.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/deadline.hpp"
#include "renderer/frame/views.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/imgui/imgui_replay.hpp"
#include "renderer/layout/measure.hpp"
#include "renderer/theme/surface_theme.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui {

/// A passive overlay's last triangles.
struct detail::OverlayReplay {
    /// All that they depend on but the place.
    struct Causes {
        std::uint64_t surface = 0;
        std::uint64_t refreshes = 0;
        std::size_t style = 0;
        std::uint64_t fonts = 0;
        std::array<float, 7> numbers{};

        bool operator==(const Causes& other) const = default;
    };

    Causes causes;
    DrawnPart drawn;
};

namespace {

using detail::SurfaceView;

/// Where an anchor lies in a rectangle, from 0 to 1 on each axis.
ImVec2 pivot_of(Anchor anchor) {
    const std::div_t cell = std::div(static_cast<int>(anchor), 3);
    return {static_cast<float>(cell.rem) / 2, static_cast<float>(cell.quot) / 2};
}

Rect usable_area(const OverlayOptions& options) {
    const ImGuiViewport& viewport = detail::current_viewport();
    const Rect area =
        options.area.value_or(Rect{viewport.WorkPos.x, viewport.WorkPos.y, viewport.WorkSize.x, viewport.WorkSize.y});
    return {area.x + options.margin.x, area.y + options.margin.y, area.width - 2 * options.margin.x,
            area.height - 2 * options.margin.y};
}

/// A Card at the root has a frame and padding of its own, and the panel lies exactly behind it.
float padding_of(SurfaceView& view, const OverlayOptions& options) {
    const bool is_card = Node(view, *view.root).type() == "Card" && view.agent_name.empty();
    return is_card || options.panel_opacity <= 0
               ? 0
               : std::round(view.theme.card_padding * (view.theme.painter != nullptr ? 1 : 0.75F));
}

/// Measured before its window begins, so that it is in its place on its first frame.
ImVec2 fitted_size(SurfaceView& view, float padding, ImVec2 least, ImVec2 most) {
    const bool has_dialog = !view.open_dialogs.empty();
    const float natural = std::max(detail::widths(*view.root).natural, has_dialog ? 22 * view.theme.em : 0);
    const float width = std::floor(std::min(most.x, std::max(least.x, natural + 2 * padding)));
    const float inner = std::floor(std::max(view.theme.em, width - 2 * padding));
    const float content = detail::attribution_height(view, inner) + detail::heights(*view.root, inner).natural;
    const float height = std::max(content, has_dialog ? view.size.y : 0) + 2 * padding;
    return {width, std::floor(std::min(most.y, std::max(least.y, height)))};
}

Rect place(const OverlayOptions& options, const Rect& area, ImVec2 size) {
    const ImVec2 pivot = pivot_of(options.anchor);
    const auto along = [&](float ImVec2::* axis) {
        const float first = area.min().*axis;
        const float last = std::max(first, area.max().*axis - size.*axis);
        if (!options.point) return std::floor(std::lerp(first, last, pivot.*axis));
        const float away = options.margin.*axis * (1 - 2 * pivot.*axis);
        return std::floor(std::clamp((*options.point).*axis - size.*axis * pivot.*axis + away, first, last));
    };
    return {along(&ImVec2::x), along(&ImVec2::y), size.x, size.y};
}

/// A point projected from behind the camera may not be a number.
bool is_finite(ImVec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

bool has_control_at(const detail::Instance& instance, const detail::Point& origin, ImVec2 point) {
    const ImVec2 corner = (origin + instance.box_offset()).rounded();
    if (point.x < corner.x || point.y < corner.y || point.x >= corner.x + instance.size.x ||
        point.y >= corner.y + instance.size.y) {
        return false;
    }
    const auto is_in_group = [&](const auto& group) {
        if (!group || group->placement == detail::Placement::none) return false;
        const detail::Point start = detail::Point::of(corner) + detail::Point::of(group->rect.min());
        return group->scroller.overflows || std::ranges::any_of(group->children, [&](const auto& child) {
                   return has_control_at(*child, start, point);
               });
    };
    return instance.takes_input || std::ranges::any_of(instance.groups, is_in_group);
}

bool wants_mouse(const SurfaceView* view, const OverlayOptions& options) {
    if (options.panel_opacity > 0 || ImGui::GetScrollMaxY() > 0) return true;
    if (view == nullptr || !view->root) return false;
    return !view->dialogs.empty() || has_control_at(*view->root, view->origin, ImGui::GetMousePos());
}

ImGuiWindowFlags window_flags(bool is_interactive) {
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                       ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse |
                                       ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing;
    constexpr ImGuiWindowFlags passive =
        ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar;
    return is_interactive ? flags : flags | passive;
}

void begin_window(const std::string& name, const Rect& rect, const Theme& theme, float padding, bool is_interactive) {
    ImGui::SetNextWindowPos(rect.min());
    ImGui::SetNextWindowSize({rect.width, rect.height});
    ImGui::SetNextWindowBgAlpha(0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, theme.card_rounding);
    detail::begin_in_place(name.c_str(), window_flags(is_interactive));
    ImGui::PopStyleVar(4);
}

void paint_ground(const Theme& theme, const Rect& rect, float opacity) {
    if (opacity <= 0) return;
    ImGui::PushClipRect(rect.min(), rect.max(), false);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, std::min(opacity, 1.0F) * ImGui::GetStyle().Alpha);
    if (!paint_part(theme, {.part = SkinPart::panel, .rect = rect})) fill(rect, theme.background, theme.card_rounding);
    ImGui::PopStyleVar();
    ImGui::PopClipRect();
}

/// With little or no panel behind it, text would vanish on a scene of its own colour.
ImU32 outline_for(const SurfaceView& view, const OverlayOptions& options) {
    const ImU32 given = view.host_theme.text_outline;
    return given == 0 && options.panel_opacity < 0.5F ? view.theme.background : given;
}

bool is_cancel_pressed() {
    return ImGui::IsKeyPressed(ImGuiKey_Escape, false) || ImGui::IsKeyPressed(detail::gamepad_cancel_key(), false);
}

}  // namespace

// The number is reused, because ImGui never frees a window.
Overlay::Overlay(Renderer& renderer, std::string surface_id)
    : renderer_(renderer),
      surface_id_(std::move(surface_id)),
      number_(detail::Views::of(renderer).ids.take()),
      window_name_("##ima2ui overlay " + std::to_string(reinterpret_cast<std::uintptr_t>(&renderer)) + " " +
                   std::to_string(number_)),
      replay_(std::make_unique<detail::OverlayReplay>()) {}

Overlay::~Overlay() {
    if (ImGui::GetCurrentContext() != nullptr) let_go();
    detail::Views::of(renderer_).ids.give_back(number_);
}

OverlayStatus Overlay::draw(const OverlayOptions& options) {
    const float step = options.fade_seconds > 0 ? ImGui::GetIO().DeltaTime / options.fade_seconds : 1;
    fade_ = std::clamp(fade_ + (options.is_shown ? step : -step), 0.0F, 1.0F);
    SurfaceView* view = fade_ > 0 ? detail::Views::of(renderer_).prepare(surface_id_, surface_created_) : nullptr;
    if (view == nullptr) fade_ = 0;
    if (view != nullptr) surface_created_ = view->created;

    const Rect area = usable_area(options);
    const ImVec2 most(std::min(options.max_size.x, area.width), std::min(options.max_size.y, area.height));
    const float alpha = fade_ * std::min(options.opacity, 1.0F) * ImGui::GetStyle().Alpha;
    const bool shows = alpha > 0 && most.x >= 1 && most.y >= 1 && is_finite(options.point.value_or(ImVec2()));
    const bool is_interactive = shows && options.is_shown && options.is_interactive;
    if (!is_interactive) let_go();
    if (!shows) return {};

    const float padding = padding_of(*view, options);
    const ImVec2 size = fitted_size(*view, padding, options.min_size, most);
    OverlayStatus status{.rect = place(options, area, {std::max(1.0F, size.x), std::max(1.0F, size.y)})};
    const Room room{.min_height = std::min(options.min_size.y, most.y) - 2 * padding,
                    .max_height = most.y - 2 * padding};
    if (is_interactive) replay_.reset();
    replay_ ? draw_passive(*view, options, room, alpha, *status.rect)
            : draw_in_own_window(*view, options, room, alpha, status);
    return status;
}

void Overlay::draw_in_own_window(SurfaceView& view, const OverlayOptions& options, const Room& room, float alpha,
                                 OverlayStatus& status) {
    const bool is_interactive = options.is_shown && options.is_interactive;
    const ImGuiID owner = detail::outermost_window();
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, alpha);
    begin_window(window_name_, *status.rect, view.theme, padding_of(view, options), is_interactive);
    paint_ground(view.theme, *status.rect, options.panel_opacity);
    view.theme.text_outline = outline_for(view, options);
    window_ = detail::outermost_window();
    if (owner != 0) detail::keep_in_front_of(owner);
    if (is_interactive && !was_interactive_) earlier_focus_ = detail::focused_window();
    if (is_interactive && (!was_interactive_ || detail::focused_window() == 0)) detail::take_focus();

    // The client's callbacks run in here, and may delete the surface and its view.
    renderer_.draw(surface_id_, room);
    if (is_interactive) {
        handle_input(options, status);
    } else {
        detail::refuse_input(ImGuiWindowFlags_NoInputs);
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

void Overlay::draw_passive(SurfaceView& view, const OverlayOptions& options, const Room& room, float alpha,
                           const Rect& rect) {
    detail::Views& views = detail::Views::of(renderer_);
    const detail::OverlayReplay::Causes causes{view.created,
                                               view.refreshes,
                                               views.style_theme.style_hash(),
                                               detail::font_texture_stamp(),
                                               {rect.width, rect.height, room.min_height, room.max_height, alpha,
                                                options.panel_opacity, ImGui::GetIO().DisplayFramebufferScale.x}};
    detail::DrawnPart& drawn = replay_->drawn;
    const bool is_unchanged = std::exchange(replay_->causes, causes) == causes;
    if (is_unchanged && !drawn.empty()) {
        detail::Stopwatch stopwatch;
        drawn.replay(views.passive_layer.list(drawn.vertex_count()), rect.min());
        return view.client.note_times(view.created, 0, stopwatch.lap());
    }
    drawn.clear();
    const float padding = padding_of(view, options);
    views.passive_layer.begin();
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, alpha);
    ImGui::PushClipRect(rect.min(), rect.max(), false);
    drawn.begin(list);
    paint_ground(view.theme, rect, options.panel_opacity);
    view.theme.text_outline = outline_for(view, options);
    ImGui::SetCursorScreenPos({rect.x + padding, rect.y + padding});
    // The client's callbacks run in here, and may delete the surface and its view.
    renderer_.draw(surface_id_, {std::max(1.0F, rect.width - 2 * padding), room.min_height, room.max_height});
    ImGui::Dummy({});
    // Only what has stayed for a frame is worth keeping. A skin must be asked for its pictures on each frame.
    const SurfaceView* after = is_unchanged ? views.find(surface_id_) : nullptr;
    if (after != nullptr && after->is_still && after->root->is_arranged && after->theme.painter == nullptr)
        drawn.end(list, rect.min());
    detail::refuse_input(ImGuiWindowFlags_NoInputs);
    ImGui::PopClipRect();
    ImGui::PopStyleVar();
    views.passive_layer.end();
}

void Overlay::handle_input(const OverlayOptions& options, OverlayStatus& status) {
    const bool has_focus = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    const bool is_hovered =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByPopup |
                               ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    const bool is_dragging = has_focus && ImGui::IsAnyItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (!is_dragging && !wants_mouse(detail::Views::of(renderer_).find(surface_id_), options)) {
        detail::refuse_input(ImGuiWindowFlags_NoMouseInputs);
    }
    status.holds_mouse = is_hovered || is_dragging;
    status.holds_keyboard = has_focus;
    status.holds_gamepad = has_focus && (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NavEnableGamepad) != 0;
    // ImGui has acted on the key already, so it is the last frame that tells what the key was for.
    status.wants_to_close = has_focus && was_interactive_ && !had_something_to_cancel_ && is_cancel_pressed();
    had_something_to_cancel_ = detail::has_something_to_cancel();
    was_interactive_ = true;
}

/// Left to itself, ImGui would focus the topmost window, which would then take the game's keys.
void Overlay::let_go() {
    if (std::exchange(was_interactive_, false)) detail::hand_back_focus(window_, earlier_focus_);
}

}  // namespace ima2ui
