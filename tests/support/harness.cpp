#include "tests/support/harness.hpp"

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/controls.hpp>

#include <algorithm>

#include "renderer/frame/renderer_access.hpp"
#include "src/headless/dump.hpp"

namespace ima2ui::test {
namespace {

std::vector<CatalogDefinition> catalogs_of(const HarnessOptions& options) {
    return options.catalogs.empty() ? std::vector<CatalogDefinition>{basic_catalog()} : options.catalogs;
}

Value message(std::string_view kind, Value body) {
    body.set("surfaceId", "s");
    return Value::object({{"version", "v0.9"}, {kind, std::move(body)}});
}

std::optional<std::string> scope_or_any(std::string_view scope) {
    return scope.empty() ? std::nullopt : std::optional<std::string>(scope);
}

std::optional<detail::Located> search(const detail::Located& from, std::string_view id, std::string_view scope) {
    const detail::Instance& instance = *from.instance;
    if (instance.id.string() == id && (scope.empty() || instance.scope().path.text() == scope)) return from;
    for (const auto& group : instance.groups) {
        for (std::size_t i = 0; group && i < group->children.size(); ++i) {
            const detail::Located child = detail::locate_child(from, {group->slot, group->children[i]->index});
            if (child.instance == nullptr) continue;
            if (const auto found = search(child, id, scope)) return found;
        }
    }
    return std::nullopt;
}

}  // namespace

Harness::Harness(const HarnessOptions& options)
    : session(app::make_session(options.settings, catalogs_of(options), options.renderer)),
      catalog_id_(catalogs_of(options).front().id(Dialect::v0_9)) {
    REQUIRE(std::string_view(ImGui::GetVersion()) == IMGUI_VERSION);
}

void Harness::send(std::string_view stream) {
    session.read(stream);
    frame();
}

void Harness::show(std::string_view components, std::string_view data) {
    if (client().state().find("s") == nullptr) {
        client().process(message("createSurface", Value::object({{"catalogId", catalog_id_}})));
    }
    if (!data.empty()) client().process(message("updateDataModel", Value::object({{"value", json(data)}})));
    client().process(message("updateComponents", Value::object({{"components", json(components)}})));
    frame();
}

void Harness::write(std::string_view path, const Value& value) {
    client().process(message("updateDataModel", Value::object({{"path", path}, {"value", value}})));
    frame();
}

void Harness::frame(int count) {
    for (int i = 0; i < count; ++i) stage().frame(host_ui);
}

void Harness::play(const headless::UserStep& step) {
    if (const auto failure = stage().play(step)) FAIL(failure->message);
    frame();
}

void Harness::click(std::string_view id, std::string_view scope, std::size_t part) {
    play({.component_id = std::string(id), .scope = scope_or_any(scope), .part = part});
}

void Harness::type(std::string_view id, std::string_view text, std::string_view scope) {
    play({headless::UserStep::Kind::type, std::string(id), scope_or_any(scope), text});
}

void Harness::press(ImGuiKeyChord chord) {
    for (const bool is_down : {true, false}) {
        stage().gui().make_current();
        for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt}) {
            if ((chord & modifier) != 0) ImGui::GetIO().AddKeyEvent(modifier, is_down);
        }
        ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), is_down);
        frame();
    }
    frame();
}

void Harness::type_more(const std::string& text) {
    stage().gui().make_current();
    add_input_text(ImGui::GetIO(), text);
    frame(2);
}

void Harness::move_mouse(ImVec2 point) {
    stage().gui().make_current();
    ImGui::GetIO().AddMousePosEvent(point.x, point.y);
    frame(2);
}

void Harness::hold_mouse(bool is_down) {
    stage().gui().make_current();
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
    frame(2);
}

void Harness::click_at(ImVec2 point) {
    move_mouse(point);
    hold_mouse(true);
    hold_mouse(false);
}

void Harness::wheel(float lines) {
    stage().gui().make_current();
    ImGui::GetIO().AddMouseWheelEvent(0, -lines);
    frame();
}

std::optional<Rect> Harness::find(std::string_view id, std::string_view scope) {
    for (const auto& shown : detail::RendererAccess(stage().renderer()).views()) {
        const auto found = shown->root ? search(detail::locate_root(*shown), id, scope) : std::nullopt;
        if (!found) continue;
        const ImVec2 corner = (shown->origin + found->corner + detail::Point{0, found->instance->inset}).rounded();
        return Rect{corner.x, corner.y, found->instance->size.x, found->instance->size.y};
    }
    return std::nullopt;
}

Rect Harness::rect(std::string_view id, std::string_view scope) {
    const std::optional<Rect> found = find(id, scope);
    if (!found) FAIL(std::string(id) + " " + std::string(scope) + " is not laid out");
    return *found;
}

const Value& Harness::data() { return client().state().surfaces.at(0).data_model; }

detail::SurfaceView& Harness::view() {
    const auto views = detail::RendererAccess(stage().renderer()).views();
    REQUIRE_FALSE(views.empty());
    return *views.front();
}

Value Harness::dump(bool layout) { return json(headless::dump(session, {.layout = layout})); }

std::vector<Action> Harness::actions() const {
    std::vector<Action> found;
    for (const Outbound& sent : session.outbound) {
        if (sent.action() != nullptr) found.push_back(*sent.action());
    }
    return found;
}

bool Harness::has_problem(std::string_view words) const {
    return std::ranges::any_of(
        session.problems, [&](const Diagnostic& problem) { return problem.message.find(words) != std::string::npos; });
}

}  // namespace ima2ui::test
