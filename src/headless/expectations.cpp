#include "src/headless/expectations.hpp"

#include <algorithm>
#include <array>

#include "protocol/client/client_access.hpp"
#include "src/headless/dump.hpp"

namespace ima2ui::headless {
namespace {

using detail::quote;
using Kind = Expectation::Kind;

struct Member {
    std::string_view name;
    /// None for any.
    std::optional<Value::Kind> kind{};
};

constexpr std::array<std::string_view, 6> verbs{"expect",        "expectData",    "expectAction",
                                                "expectProblem", "expectPicture", "say"};

std::vector<Member> members_for(Kind kind) {
    using enum Value::Kind;
    switch (kind) {
        case Kind::component:
            return {{"surface", string}, {"scope", string},      {"exists", boolean},  {"count", number},
                    {"shown", string},   {"contains", string},   {"enabled", boolean}, {"value"},
                    {"props", object},   {"failedChecks", array}};
        case Kind::data: return {{"surface", string}, {"exists", boolean}, {"value"}};
        case Kind::action: return {{"surface", string}, {"exists", boolean}, {"context", object}};
        case Kind::problem: return {{"exists", boolean}};
        case Kind::picture: return {{"tolerance", number}};
        default: return {};
    }
}

std::string as_shown(const Value& value) {
    return value.is_defined() ? detail::abridged(value.json(), 300) : "nothing";
}

std::string mismatch(const std::string& what, const Value& expected, const Value& actual) {
    return "Expected " + what + " to be " + as_shown(expected) + ", but it is " + as_shown(actual) + ".";
}

bool is_on(const Expectation& expectation, std::string_view surface) {
    return !expectation.written["surface"].is_defined() || expectation.written["surface"] == surface;
}

/// The first instance that an expectation names, and how many it names.
struct Sought {
    std::size_t count = 0;
    Value node{};
    /// Of it and of all within it.
    std::string text{};
    bool is_enabled = true;
    std::string suggestion{};
};

void add_text(std::string& text, const Value& node) {
    const Value& props = node["props"];
    for (const Value* part :
         {&props["title"], &props["label"], node["shown"].is_defined() ? &node["shown"] : &props["text"]}) {
        if (const std::string words = part->text(); !words.empty()) text += (text.empty() ? "" : "\n") + words;
    }
}

Sought seek(const Expectation& expectation, Session& session) {
    const detail::ClientAccess access(session.client());
    const Value& scope = expectation.written["scope"];
    const detail::Pointer wanted = detail::Pointer() / detail::Pointer(scope.string());
    Sought found;
    detail::NearName nearest(expectation.subject);
    std::optional<std::size_t> open_at;
    const auto enter = [&](const detail::Element& element) {
        const detail::Component& component = *element.place.component;
        if (open_at >= element.place.depth) open_at.reset();
        nearest.consider(component.id.string());
        const bool is_named =
            component.id == expectation.subject && (!scope.is_defined() || element.place.scope->path == wanted);
        if (is_named && found.count++ == 0) {
            open_at = element.place.depth;
            found.node = node_of(element, access.options.limits);
            const bool is_button =
                !found.node["props"]["value"].is_defined() && component.source["action"].is_defined();
            found.is_enabled =
                found.node["props"]["disabled"] != true && !(is_button && element.resolved.blocks_actions());
        }
        if (open_at) add_text(found.text, node_of(element, access.options.limits));
        return true;
    };
    for (const State state = access.state; const Surface& surface : state.surfaces) {
        if (is_on(expectation, surface.id)) detail::walk(access.environment, surface, {.enter = enter});
    }
    access.flush();
    found.suggestion = nearest.suggestion();
    return found;
}

std::optional<std::string> failure_of_component(const Expectation& expectation, Session& session) {
    const Value& written = expectation.written;
    const Sought found = seek(expectation, session);
    const std::string name =
        quote(expectation.subject) + (written["scope"].is_defined() ? " in " + quote(written["scope"].string()) : "");
    if (written["count"].is_defined() && written["count"] != found.count)
        return mismatch("the count of " + name, written["count"], found.count);
    if (!expectation.wants_it_there() || written["count"] == 0)
        return found.count > 0 ? std::optional("Expected no " + name + ", but it is there.") : std::nullopt;
    if (found.count == 0) return "Expected " + name + ", but it is on no surface." + found.suggestion;
    if (written["shown"].is_defined() && written["shown"] != found.text)
        return mismatch("the text of " + name, written["shown"], found.text);
    if (found.text.find(written["contains"].string()) == std::string::npos)
        return "Expected the text of " + name + " to contain " + as_shown(written["contains"]) + ", but it is " +
               as_shown(found.text) + ".";
    if (written["enabled"].is_defined() && written["enabled"] != found.is_enabled)
        return "Expected " + name +
               (found.is_enabled ? " to be disabled, but it is enabled." : " to be enabled, but it is disabled.");
    if (written["failedChecks"].is_defined() && written["failedChecks"] != found.node["failedChecks"])
        return mismatch("the list of failed checks of " + name, written["failedChecks"], found.node["failedChecks"]);
    Value props = written["props"];
    if (written["value"].is_defined()) props.set("value", written["value"]);
    for (const auto& [key, value] : props.members()) {
        const Value& actual = found.node["props"][key.string()];
        if (actual != value) return mismatch(quote(key.string()) + " of " + name, value, actual);
    }
    return std::nullopt;
}

std::optional<std::string> failure_of_data(const Expectation& expectation, const Session& session) {
    Value actual;
    for (const Surface& surface : session.client().state().surfaces) {
        if (is_on(expectation, surface.id) && !actual.is_defined())
            actual = detail::read(surface.data_model, detail::Pointer() / detail::Pointer(expectation.subject));
    }
    const Value& value = expectation.written["value"];
    if (expectation.wants_it_there() && !value.is_defined())
        return actual.is_defined()
                   ? std::nullopt
                   : std::optional("Expected data at " + quote(expectation.subject) + ", but there is nothing.");
    return actual == value ? std::nullopt : std::optional(mismatch(quote(expectation.subject), value, actual));
}

std::optional<std::string> failure_of_action(const Expectation& expectation, Session& session) {
    const Value& context = expectation.written["context"];
    const auto is_it = [&](const Action& action) {
        bool fits = action.name == expectation.subject;
        for (const auto& [key, value] : context.members()) fits = fits && action.context[key.string()] == value;
        return fits;
    };
    const std::string name =
        "action " + quote(expectation.subject) + (context.size() > 0 ? " with " + as_shown(context) : "");
    std::string others;
    for (std::size_t i = session.expected_outbound; i < session.outbound.size(); ++i) {
        const Action* action = session.outbound[i].action();
        if (action == nullptr || !is_on(expectation, session.outbound[i].surface_id)) continue;
        if (!is_it(*action)) {
            others += (others.empty() ? "" : ", ") + quote(action->name) + " with " + as_shown(action->context);
        } else if (!expectation.wants_it_there()) {
            return "Expected no " + name + ", but it was sent.";
        } else {
            session.expected_outbound = i + 1;
            return std::nullopt;
        }
    }
    if (!expectation.wants_it_there()) return std::nullopt;
    return "Expected the " + name + ", but " +
           (others.empty() ? "none was sent." : "there was only " + detail::abridged(others, 1000) + ".");
}

}  // namespace

Result<Expectation> Expectation::parse(const Value& written) {
    const auto mistake = [](const std::string& message) { return Error{Code::validation_failed, message}; };
    const auto* verb = std::ranges::find_if(verbs, [&](std::string_view one) { return written[one].is_defined(); });
    if (verb == verbs.end()) {
        std::string suggestion;
        for (const auto& [key, member] : written.members()) suggestion += detail::did_you_mean(key.string(), verbs);
        return mistake("There is no such expectation as " + quote(written.json()) + "." + suggestion);
    }
    if (written[*verb].string().empty()) return mistake(quote(*verb) + " needs a string that is not empty.");
    Expectation expectation{static_cast<Kind>(verb - verbs.begin()), written[*verb].text(), written};
    const std::vector<Member> members = members_for(expectation.kind);
    for (const auto& [key, value] : written.members()) {
        const auto member = std::ranges::find(members, key.string(), &Member::name);
        if (key == *verb) continue;
        if (member == members.end())
            return mistake("An " + quote(*verb) + " step has no member " + quote(key.string()) + "." +
                           detail::did_you_mean(key.string(), members, &Member::name));
        if (member->kind && member->kind != value.kind())
            return mistake(quote(key.string()) + " must be " + detail::describe(*member->kind) + ".");
        const bool says_where = key == "surface" || key == "scope" || key == "exists" || key == "context";
        if (!says_where && (!expectation.wants_it_there() || (written["count"] == 0 && key != "count")))
            return mistake("What does not exist can have no " + quote(key.string()) + ".");
    }
    return expectation;
}

std::optional<std::string> failure_of(const Expectation& expectation, Session& session) {
    if (const std::string surface = expectation.written["surface"].text();
        !surface.empty() && !session.surface_ids().contains(surface) &&
        session.client().state().find(surface) == nullptr)
        return "There has been no surface " + detail::quote(surface) + "." +
               detail::did_you_mean(surface, session.surface_ids());
    // Widgets must see the messages that came after the last step.
    if (session.has_stage()) session.stage().frame();
    switch (expectation.kind) {
        case Kind::component: return failure_of_component(expectation, session);
        case Kind::data: return failure_of_data(expectation, session);
        case Kind::action: return failure_of_action(expectation, session);
        default: return "Only 'ima2ui test' plays this step.";
    }
}

}  // namespace ima2ui::headless
