#include "src/headless/steps.hpp"

#include <ima2ui/controls.hpp>

#include <algorithm>
#include <cfloat>

namespace ima2ui::headless {
namespace {

/// Each closed tab, dialog and virtual list on the way takes a frame or two.
constexpr int most_frames = 400;

/// ImGui takes Tab for navigation, and drops other control characters.
bool can_be_typed(std::string_view text) {
    return std::ranges::none_of(text, [](unsigned char byte) { return byte < ' ' && byte != '\n'; });
}

bool takes_typing(const ComponentDefinition& definition) {
    const auto is_text = [](const Property& one) {
        return one.name == "value" && (one.type == Type::string || one.type == Type::any);
    };
    return definition.name != "DateTimeInput" && std::ranges::any_of(definition.properties, is_text);
}

/// The members that a step of this kind may have. The first names the component.
std::vector<std::string_view> members_of(UserStep::Kind kind) {
    if (kind == UserStep::Kind::click) return {"click", "scope", "tab", "option", "day"};
    if (kind == UserStep::Kind::type) return {"type", "scope", "text"};
    return {"set", "scope", "value"};
}

std::optional<std::string> unknown_member(const Value& written, UserStep::Kind kind) {
    std::vector<std::string_view> known = members_of(kind);
    const bool has_verb = written[known[0]].is_defined();
    const std::string subject = has_verb ? "A " + detail::quote(known[0]) + " step" : "A step";
    if (!has_verb) known = {"click", "type", "set", "scope", "text", "value", "tab", "option", "day"};
    for (const auto& [key, member] : written.members()) {
        if (std::ranges::count(known, key.string()) > 0) continue;
        return subject + " has no member " + detail::quote(key.string()) + ", so this one is not played." +
               detail::did_you_mean(key.string(), known);
    }
    return std::nullopt;
}

void set_value(detail::Instance& instance, const Value& value) {
    Node node(instance.view, instance);
    const bool is_other = node.value("value") != value;
    node.write("value", value);
    node.set_state("touched", true);
    if (is_other) instance.widget->finish_edit(node);
}

}  // namespace

Result<UserStep> UserStep::parse(const Value& written) {
    const auto mistake = [](const std::string& message) { return Error{Code::validation_failed, message}; };
    UserStep step;
    step.kind = written["click"].is_defined() ? Kind::click : written["type"].is_defined() ? Kind::type : Kind::set;
    if (const std::optional<std::string> problem = unknown_member(written, step.kind)) return mistake(*problem);
    const Value& id = written[members_of(step.kind)[0]];
    if (!id.is_string()) return mistake("A step names its component by id, as a string.");
    step.component_id = id.string();
    if (const Value& scope = written["scope"]; scope.is_defined()) {
        if (!scope.is_string()) return mistake("A step's 'scope' is a path, such as \"/items/0\".");
        step.scope = scope.string();
    }
    step.value = written[step.kind == Kind::type ? "text" : "value"];
    if (step.kind == Kind::type && !step.value.is_string())
        return mistake("A 'type' step needs its 'text', as a string.");
    if (step.kind == Kind::set && !step.value.is_defined()) return mistake("A 'set' step needs its 'value'.");
    for (const char* key : {"tab", "option", "day"}) {
        if (!written[key].is_defined()) continue;
        const double part = written[key].number(-1);
        if (part < 0 || part > 1e9) return mistake("A step's " + detail::quote(key) + " is a number from 0 on.");
        step.part = static_cast<std::size_t>(part);
    }
    return step;
}

StepPlayer::StepPlayer(Renderer& renderer, UserStep step) : renderer_(renderer), step_(std::move(step)) {}

bool StepPlayer::fail(const std::string& reason) {
    failure_ = {Code::integrity_error,
                "The step cannot be played: " + detail::quote(step_.component_id) + " " + reason};
    return true;
}

bool StepPlayer::find_target() {
    const detail::Pointer wanted = detail::Pointer() / detail::Pointer(step_.scope.value_or(""));
    bool is_found = false;
    const auto enter = [&](const detail::Element& element) {
        path_.resize(element.place.depth);
        if (!path_.empty()) path_.back() = {element.slot, element.index};
        is_found = element.place.component->id.string() == step_.component_id &&
                   (!step_.scope || element.place.scope->path == wanted);
        return !is_found;
    };
    for (const State state = renderer_.client().state; const Surface& surface : state.surfaces) {
        if (step_.scope) detail::walk(renderer_.client().environment, surface, {.enter = enter, .toward = &wanted});
        // A row may have another template over the same list inside it.
        if (!is_found) detail::walk(renderer_.client().environment, surface, {.enter = enter});
        surface_id_ = surface.id;
        if (is_found) break;
    }
    return is_found;
}

void StepPlayer::plan(const detail::Target& target) {
    is_planned_ = true;
    const bool sets = step_.kind == UserStep::Kind::set;
    const detail::Component& component = *target.instance->component;
    if (step_.kind != UserStep::Kind::click &&
        std::ranges::count(component.definition->properties, "value", &Property::name) == 0) {
        fail("is a " + component.definition->name + ", which takes no value.");
    } else if (step_.kind == UserStep::Kind::type && !takes_typing(*component.definition)) {
        fail("is a " + component.definition->name + ", which takes no typing. Use a 'set' step.");
    } else if (step_.kind != UserStep::Kind::click &&
               Node(target.instance->view, *target.instance).boolean("disabled")) {
        fail("is disabled.");
    } else if (sets || (step_.kind == UserStep::Kind::type && !can_be_typed(step_.value.string()))) {
        set_value(*target.instance, step_.value);
    } else if (target.rect.width <= 0) {
        fail("has no such part to click.");
    } else {
        // An item that others may overlap answers only once the mouse has rested on it for a frame.
        const auto point = [at = target.rect.center()](ImGuiIO& io) { io.AddMousePosEvent(at.x, at.y); };
        events_ = {point, point, [](ImGuiIO& io) { io.AddMouseButtonEvent(ImGuiMouseButton_Left, true); },
                   [](ImGuiIO& io) { io.AddMouseButtonEvent(ImGuiMouseButton_Left, false); }};
        if (step_.kind == UserStep::Kind::type) plan_typing();
        events_.emplace_back([](ImGuiIO& io) { io.AddMousePosEvent(-FLT_MAX, -FLT_MAX); });
    }
}

void StepPlayer::plan_typing() {
    for (const bool is_down : {true, false}) {
        events_.emplace_back([is_down](ImGuiIO& io) {
            io.AddKeyEvent(io.ConfigMacOSXBehaviors ? ImGuiMod_Super : ImGuiMod_Ctrl, is_down);
            io.AddKeyEvent(ImGuiKey_A, is_down);
        });
    }
    if (const std::string text(step_.value.string()); !text.empty()) {
        events_.emplace_back([text](ImGuiIO& io) { add_input_text(io, text); });
        return;
    }
    for (const bool is_down : {true, false}) {
        events_.emplace_back([is_down](ImGuiIO& io) { io.AddKeyEvent(ImGuiKey_Delete, is_down); });
    }
}

bool StepPlayer::advance() {
    if (is_planned_) {
        if (events_.empty()) return true;
        events_.front()(ImGui::GetIO());
        events_.pop_front();
        return false;
    }
    if (frames_spent_++ == 0 && !find_target()) {
        return fail("is on no surface" + (step_.scope ? " in the scope " + detail::quote(*step_.scope) : "") + ".");
    }
    detail::SurfaceView* view = renderer_.find(surface_id_);
    if (view == nullptr || frames_spent_ > most_frames) return fail("cannot be brought into view.");
    // Rows that come into view, and a host's widgets, may move things for a frame after they are first drawn.
    const std::optional<detail::Target> target = detail::approach(*view, path_, step_.part);
    if (target && target->rect == last_seen_) plan(*target);
    last_seen_ = target ? std::optional(target->rect) : std::nullopt;
    renderer_.carry_out(*view);
    return false;
}

}  // namespace ima2ui::headless
