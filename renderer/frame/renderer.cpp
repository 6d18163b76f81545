#include <ima2ui/renderer.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <exception>

#include "renderer/frame/views.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui {
namespace detail {
namespace {

/// A hook is called between ImGui's Begin and End, which an exception must not part. One that throws gives `failure`.
template <typename Outcome, typename... Arguments>
void guard_hook(Environment& environment, std::function<Outcome(Arguments...)>& hook, const Outcome& failure) {
    if (!hook) return;
    hook = [&environment, given = std::move(hook), failure](Arguments... arguments) {
        const auto outcome = environment.run_guarded([&]() -> Result<Outcome> { return given(arguments...); });
        return outcome ? *outcome : failure;
    };
}

/// Surfaces and views are both in the order of their creation.
auto first_surface_from(const State& state, std::uint64_t created) {
    return std::ranges::lower_bound(state.surfaces, created, {}, &Surface::created);
}

auto first_view_from(Views& all, std::uint64_t created) {
    return std::ranges::lower_bound(all.views, created, {}, [](const auto& view) { return view->created; });
}

bool is_alive(const State& state, std::uint64_t created) {
    const auto surface = first_surface_from(state, created);
    return surface != state.surfaces.end() && surface->created == created;
}

void drop_dead_views(Views& all) {
    if (std::exchange(all.revision, all.client.state.revision) == all.client.state.revision) return;
    std::erase_if(all.views, [&](const auto& view) { return !is_alive(all.client.state, view->created); });
}

SurfaceView& view_of(Views& all, const Surface& surface) {
    const auto position = first_view_from(all, surface.created);
    if (position != all.views.end() && (*position)->created == surface.created) return **position;
    return **all.views.insert(position,
                              std::make_unique<SurfaceView>(all.client, all.options, all.ids, surface.created));
}

/// A host's widget that throws leaves its view half changed, so that is dropped, and the next frame makes it anew.
class ViewInUse {
public:
    ViewInUse(Views& all, const SurfaceView& view) : all_(all), view_(view) {}
    ~ViewInUse() {
        if (std::uncaught_exceptions() > exceptions_) all_.views.erase(first_view_from(all_, view_.created));
    }
    ViewInUse(const ViewInUse&) = delete;
    ViewInUse& operator=(const ViewInUse&) = delete;

private:
    Views& all_;
    const SurfaceView& view_;
    int exceptions_ = std::uncaught_exceptions();
};

bool update_or_drop(Views& all, SurfaceView& view, const Surface& surface, const Theme& theme) {
    const ViewInUse in_use(all, view);
    return update(view, surface, theme);
}

Theme host_theme(Views& all) {
    Theme theme = all.style_theme.current();
    theme.fonts = all.options.fonts;
    theme.words = &all.client.options.words;
    if (const Skin* skin = all.options.skin) {
        apply_skin(*skin, theme);
        if (skin->paint || !skin->pictures.empty()) theme.painter = &all.paint_skin;
    }
    if (all.options.adjust_theme) all.options.adjust_theme(theme);
    return theme;
}

bool draw_surface(Views& all, const Surface& surface, const Theme& theme, Room room, bool follows_another) {
    if (room.width <= 0) room.width = ImGui::GetContentRegionAvail().x;
    room.width = std::floor(std::max(room.width, theme.em));
    SurfaceView& view = view_of(all, surface);
    const bool shows = update_or_drop(all, view, surface, theme);
    if (shows) {
        const ViewInUse in_use(all, view);
        const Stencils::InUse stencils(all.stencils);
        if (follows_another) ImGui::Dummy({0, std::max(0.0F, 2 * (theme.gap - ImGui::GetStyle().ItemSpacing.y))});
        ImGui::PushID(&all);
        draw(view, room);
        ImGui::PopID();
    }
    if (const std::string problem = all.skin_painter.take_problem(); !problem.empty())
        all.client.environment.tell_host({Severity::warning, Code::data_error, "In the skin: " + problem});
    all.carry_out(view);
    return shows;
}

}  // namespace

const Theme& StyleTheme::current() {
    const ImGuiStyle& style = ImGui::GetStyle();
    const auto bytes_of = [](const ImGuiStyle& one) {
        return std::string_view(reinterpret_cast<const char*>(&one), sizeof(one));
    };
    style_.Alpha = style.Alpha;
    if (bytes_of(style_) == bytes_of(style) && theme_.font == ImGui::GetFont() && theme_.em == ImGui::GetFontSize())
        return theme_;
    // With its padding, which is compared too.
    std::memcpy(static_cast<void*>(&style_), &style, sizeof(style));
    style_.Alpha = 1;
    style_hash_ = std::hash<std::string_view>()(bytes_of(style_));
    return theme_ = Theme::from_style();
}

Views::Views(Client& owner, RendererOptions renderer_options) : client(owner), options(std::move(renderer_options)) {
    guard_hook(client.environment, options.media.picture, {.state = Picture::State::failed});
    guard_hook(client.environment, options.media.playback, {});
    paint_skin = [this](const SkinPaint& what) {
        return options.skin != nullptr && skin_painter.paint(*options.skin, options.media, what);
    };
    guard_hook(client.environment, paint_skin, false);
}

SurfaceView* Views::find(std::string_view surface_id) {
    const Surface* surface = client.state.find(surface_id);
    if (surface == nullptr) return nullptr;
    const auto position = first_view_from(*this, surface->created);
    return position != views.end() && (*position)->created == surface->created ? position->get() : nullptr;
}

SurfaceView* Views::prepare(std::string_view surface_id, std::uint64_t created) {
    if (drawing_depth > 0) return nullptr;
    drop_dead_views(*this);
    const Counted drawing(drawing_depth);
    const WithSkin skinned(options.skin);
    const Theme theme = host_theme(*this);
    const auto known = first_surface_from(client.state, created);
    const Surface* surface =
        known != client.state.surfaces.end() && known->id == surface_id ? &*known : client.state.find(surface_id);
    if (surface == nullptr) return nullptr;
    SurfaceView& view = view_of(*this, *surface);
    return update_or_drop(*this, view, *surface, theme) ? &view : nullptr;
}

void Views::carry_out(SurfaceView& view) {
    if (view.interactions.empty()) return client.flush();
    const std::vector<Interaction> interactions = std::exchange(view.interactions, {});
    if (intercept) {
        for (const Interaction& interaction : interactions) intercept(view.surface, interaction);
        return client.flush();
    }
    const Counted gesture = client.begin_gesture();
    if (is_alive(client.state, view.created)) {
        const bool was_current = client.state.find(view.surface.id)->revision == view.surface.revision;
        const auto is_edit = [](const Interaction& one) {
            return std::holds_alternative<Edit>(one.what) && !one.is_automatic;
        };
        if (const ImGuiID item = active_item();
            item != 0 && item != edited_item && std::ranges::any_of(interactions, is_edit)) {
            edited_item = item;
            client.begin_edits();
        }
        client.carry_out(view.surface.id, interactions);
        // An action may run a host's function, whose writes are not the user's.
        const auto is_action = [](const Interaction& one) { return std::holds_alternative<Trigger>(one.what); };
        if (was_current && std::ranges::none_of(interactions, is_action))
            view.edited_model = client.state.find(view.surface.id)->data_model;
    }
    client.flush();
}

void Views::follow_gesture() {
    if (edited_item == 0 || edited_item == active_item()) return;
    edited_item = 0;
    client.end_edits();
    client.flush();
}

}  // namespace detail

Renderer::Renderer(Client& client, RendererOptions options)
    : views_(std::make_unique<detail::Views>(client, std::move(options))) {
    // An installed library may meet another ImGui than it was built for.
    IMGUI_CHECKVERSION();
}

Renderer::~Renderer() {
    if (views_->edited_item != 0) views_->client.end_edits();
}

void Renderer::draw(const Room& room) {
    if (views_->drawing_depth > 0) return;
    detail::drop_dead_views(*views_);
    if (detail::is_window_hidden() || views_->client.state.surfaces.empty()) return views_->follow_gesture();
    const detail::Counted drawing(views_->drawing_depth);
    const detail::WithSkin skinned(views_->options.skin);
    const Theme theme = detail::host_theme(*views_);
    const State& state = views_->client.state;
    const std::uint64_t newest = state.revision;
    bool has_drawn = false;
    // Callbacks may add and delete surfaces, so each is looked up afresh. New ones wait for the next frame.
    for (std::uint64_t next = 0;;) {
        const auto surface = detail::first_surface_from(state, next);
        if (surface == state.surfaces.end() || surface->created > newest) break;
        next = surface->created + 1;
        has_drawn = detail::draw_surface(*views_, *surface, theme, room, has_drawn) || has_drawn;
    }
    views_->follow_gesture();
}

bool Renderer::draw(std::string_view surface_id, const Room& room) {
    if (views_->drawing_depth > 0) return false;
    detail::drop_dead_views(*views_);
    const detail::Counted drawing(views_->drawing_depth);
    const detail::WithSkin skinned(views_->options.skin);
    // First, as the host's `adjust_theme` may change the client.
    const Theme theme = detail::host_theme(*views_);
    const Surface* surface = views_->client.state.find(surface_id);
    const bool shows = surface != nullptr && !detail::is_window_hidden() &&
                       detail::draw_surface(*views_, *surface, theme, room, false);
    views_->follow_gesture();
    return shows;
}

void Renderer::set_skin(const Skin* skin) { views_->options.skin = skin; }

}  // namespace ima2ui
