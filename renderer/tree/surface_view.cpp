#include "renderer/tree/surface_view.hpp"

#include <ima2ui/controls.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/deadline.hpp"
#include "protocol/base/value_storage.hpp"
#include "protocol/base/zone.hpp"
#include "renderer/frame/dialog.hpp"
#include "renderer/frame/emit.hpp"
#include "renderer/imgui/imgui_fonts.hpp"
#include "renderer/layout/measure.hpp"
#include "renderer/theme/surface_theme.hpp"

namespace ima2ui::detail {
namespace {

void draw_tooltip(SurfaceView& view) {
    if (view.pointed == nullptr) {
        view.tooltip_text = {};
        return;
    }
    const Value& described = Node(view, *view.pointed).value("accessibility");
    if (!described.same(view.tooltip_text)) {
        view.tooltip_text = described;
        view.tooltip_since = ImGui::GetTime();
        const std::string label = abridged(described["label"].text(), 200);
        const std::string description = abridged(described["description"].text(), 1000);
        view.tooltip.set(view.theme, label + (label.empty() || description.empty() ? "" : "\n") + description);
    }
    const bool is_due = ImGui::GetTime() - view.tooltip_since >= ImGui::GetStyle().HoverDelayNormal;
    if (is_due && !ImGui::IsAnyItemActive()) show_tooltip(view.theme, view.tooltip);
}

/// Nothing if there are more than `most`.
std::optional<std::unordered_set<std::string_view>> with_ancestors(const std::vector<Value>& changed,
                                                                   const ComponentTable& table, std::size_t most) {
    std::unordered_set<std::string_view> ids;
    std::vector<std::string_view> open;
    open.reserve(changed.size());
    for (const Value& id : changed) open.push_back(id.string());
    while (!open.empty()) {
        const std::string_view id = open.back();
        open.pop_back();
        if (!ids.insert(id).second) continue;
        const Value& parents = Component::parents(table, id);
        if (ids.size() + parents.size() > most) return std::nullopt;
        for (const auto& parent : parents.members()) open.push_back(parent.key.string());
    }
    return ids;
}

void refresh_for_components(SurfaceView& view, const ComponentTable& before) {
    const ComponentTable& after = view.surface.components;
    // Past this, looking at every instance costs less.
    const std::size_t most = view.instance_count + 64;
    auto changed = few_changed_keys(Component::storage(before)[0], Component::storage(after)[0], most);
    const auto names = few_changed_keys(Component::names(before), Component::names(after), most);
    if (!changed || !names) return refresh(*view.root);
    changed->insert(changed->end(), names->begin(), names->end());
    const auto affected = with_ancestors(*changed, after, 4 * most);
    view.changes.only = affected ? &*affected : nullptr;
    refresh(*view.root);
    view.changes.only = nullptr;
}

}  // namespace

int IdPool::take() {
    if (free_.empty()) return ++last_;
    const int id = free_.back();
    free_.pop_back();
    return id;
}

int imgui_id(Instance& instance) {
    if (instance.imgui_id == 0) instance.imgui_id = instance.view.ids.take();
    return instance.imgui_id;
}

bool update(SurfaceView& view, const Surface& surface, const Theme& host_theme) {
    const Counted deferred = view.client.defer_callbacks();
    if (view.edited_model.is_defined() && view.root) {
        // A widget may change the client, and so move or delete the surface.
        const Surface latest = surface;  // NOLINT(performance-unnecessary-copy-initialization)
        view.surface.data_model = std::exchange(view.edited_model, Value());
        view.changes = {.by_user = true};
        view.dialogs.clear();
        refresh(*view.root);
        return update(view, latest, host_theme);
    }
    const bool is_revised = view.surface.revision != surface.revision;
    view.changes = {.theme = host_theme != view.host_theme || !surface.theme.same(view.surface.theme)};
    std::optional<ComponentTable> earlier_components;
    if (is_revised) {
        view.changes.components = !surface.components.same(view.surface.components);
        view.changes.view_state = !surface.ui_state.same(view.surface.ui_state);
        if (surface.root_id != view.surface.root_id) view.root.reset();
        const bool has_other_changes = view.changes.theme || view.changes.view_state || view.has_stale_instances ||
                                       view.has_awaited_answers || !surface.data_model.same(view.surface.data_model);
        if (view.root && view.changes.components && !has_other_changes) earlier_components = view.surface.components;
        view.surface = surface;
    }
    if (view.changes.theme) {
        view.host_theme = host_theme;
        apply_surface_theme(view);
    }
    if (is_revised || view.changes.theme || view.has_stale_instances) {
        IMA2UI_ZONE("ima2ui evaluate");
        Stopwatch stopwatch;
        ++view.refreshes;
        view.changes.is_only_data = !view.changes.theme && !view.changes.components && !view.changes.view_state &&
                                    !view.has_stale_instances && view.surface.language == nullptr;
        view.has_stale_instances = false;
        view.dialogs.clear();
        if (!view.root && Component::find(view.surface.components, view.surface.root_id) != nullptr) {
            view.root = std::make_unique<Instance>(view, nullptr, 0);
        }
        if (earlier_components) {
            refresh_for_components(view, *earlier_components);
        } else if (view.root) {
            refresh(*view.root);
        }
        view.layout_seconds += stopwatch.lap();
    }
    view.changes = {};
    return view.root != nullptr;
}

double lay_out(SurfaceView& view, const Room& room, const Visible& visible, float window_height) {
    IMA2UI_ZONE("ima2ui layout");
    const Counted deferred = view.client.defer_callbacks();
    Instance& root = *view.root;
    const float header = attribution_height(view, room.width);
    root.offset.y = header;
    double shift = 0;
    for (int pass = 0; pass == 0 || (pass < most_passes && !root.is_arranged); ++pass) {
        const Heights& own = heights(root, room.width);
        const float fitted = std::clamp(std::floor(room.max_height - header), own.natural - own.slack, own.natural);
        root.size = {room.width, std::max(fitted, std::floor(room.min_height - header))};
        root.cell_height = root.size.y;
        view.dialogs.clear();
        view.shift = {};
        arrange(root, visible.inside({0, header - shift}));
        shift = std::max(shift + view.shift.y, -view.scrolled.y);
        const float for_dialogs = arrange_dialogs(view, room.width, std::min(room.max_height, window_height));
        view.size = {room.width, std::max(header + root.size.y, for_dialogs)};
    }
    center_dialogs(view, visible.inside({0, -shift}));
    return shift;
}

void draw(SurfaceView& view, const Room& room) {
    const Counted deferred = view.client.defer_callbacks();
    Stopwatch stopwatch;
    view.is_navigating = is_navigating();
    view.focus = watch_focus();
    view.scrolled = {0, ImGui::GetScrollY()};
    const Visible visible = clip_rectangle();
    const auto cursor = [] {
        const ImVec2 exact = ImGui::GetCursorScreenPos();
        return Point{std::floor(exact.x), std::floor(exact.y)};
    };
    const double shift = lay_out(view, room, visible.inside(cursor()), window_height());
    scroll_now(Axis::vertical, static_cast<float>(shift));
    view.layout_seconds += stopwatch.lap();

    IMA2UI_ZONE("ima2ui draw");
    view.origin = cursor();
    view.is_still = view.dialogs.empty() && !view.surface.theme["iconUrl"].is_defined();
    view.pen = {visible, view.theme.text};
    view.drawn = 0;
    view.pointed = nullptr;
    std::optional<WithFont> own_font;
    if (view.theme.font != ImGui::GetFont()) own_font.emplace(view.theme.font, ImGui::GetFontSize());
    const Item item(view.size);
    draw_attribution(view);
    {
        const Blocked blocked(!view.dialogs.empty());
        emit(*view.root, view.origin);
    }
    emit_dialogs(view);
    // A field that has gone from view, as with its dialog, cannot end its edit itself.
    for (const OwedAction& owed : view.owed_actions) {
        if (!owed.was_drawn) view.interactions.push_back(owed.interaction);
    }
    std::erase_if(view.owed_actions, [](const OwedAction& owed) { return !owed.was_drawn; });
    for (OwedAction& owed : view.owed_actions) owed.was_drawn = false;
    draw_tooltip(view);
    view.client.note_times(view.created, std::exchange(view.layout_seconds, 0), stopwatch.lap());
}

}  // namespace ima2ui::detail
