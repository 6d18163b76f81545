#include "tests/support/host.hpp"

#include <algorithm>

#include "protocol/client/client_access.hpp"
#include "protocol/client/interaction.hpp"
#include "protocol/client/stream_source.hpp"
#include "protocol/evaluate/tree.hpp"

namespace ima2ui::test {
namespace {

Value node_of(const detail::Element& element) {
    const detail::Component& component = *element.place.component;
    Value props = Value::object();
    for (std::size_t i = 0; i < component.props.size(); ++i) {
        const detail::Prop& prop = component.props[i];
        if (!prop.is_structural) props.set(prop.name, element.resolved.props[i]);
        if (component.type() != "Tabs" || prop.name != "tabs") continue;
        for (const Value& tab : element.resolved.props[i].items()) props.edit("titles").push(tab["title"]);
    }
    Value failed = Value::array();
    for (const FailedCheck& check : element.resolved.failed_checks) failed.push(check.message);
    return Value::object({{"id", component.id},
                          {"component", component.type()},
                          {"scope", element.place.scope->path.text()},
                          {"props", props},
                          {"failedChecks", failed},
                          {"children", Value::array()}});
}

Value tree_of(detail::Environment& environment, const Surface& surface) {
    std::vector<Value> open{Value()};
    detail::walk(environment, surface,
                 {.enter =
                      [&](const detail::Element& element) {
                          open.push_back(node_of(element));
                          return true;
                      },
                  .leave =
                      [&] {
                          Value closed = std::move(open.back());
                          open.pop_back();
                          open.back().edit("children").push(std::move(closed));
                      }});
    return open[0].is_defined() ? open[0]["children"][0] : Value(nullptr);
}

/// What a widget would queue for a click, or for typed text.
std::optional<detail::Interaction> interaction_with(const detail::Element& element, const Value& text) {
    const detail::Component& component = *element.place.component;
    const auto prop = [&](std::string_view name) {
        const auto found = std::ranges::find(component.props, Value(name), &detail::Prop::name);
        return found != component.props.end() ? element.resolved.props[found - component.props.begin()] : Value();
    };
    detail::Interaction interaction{component.shared_from_this(), *element.place.scope, detail::Edit{"value", text}};
    if (text.is_defined()) return interaction;
    if (component.type() == "CheckBox") {
        interaction.what = detail::Edit{"value", !prop("value").boolean()};
        return interaction;
    }
    interaction.what = detail::Trigger{prop("action")};
    return prop("action").is_defined() ? std::optional(interaction) : std::nullopt;
}

void collect(const Value& node, std::vector<Value>& nodes) {
    if (node.is_object()) nodes.push_back(node);
    for (const Value& child : node["children"].items()) collect(child, nodes);
}

}  // namespace

Host::Host(ClientOptions options) : client(recording(std::move(options))) {}

ClientOptions Host::recording(ClientOptions options) {
    if (options.catalogs.empty()) options.catalogs = {basic_definition()};
    options.on_message = [this](const Outbound& message) { sent.push_back(message.envelope()); };
    options.on_diagnostic = [this](const Diagnostic& problem) { diagnostics.push_back(problem); };
    options.on_prose = [this](std::string_view text) { prose.emplace_back(text); };
    return options;
}

void Host::play(std::string_view stream) {
    const detail::ClientAccess access(client);
    detail::StreamReader reader({.setup = detail::reply_setup_for(access.options)}, [&](detail::StreamItem item) {
        const auto* step = std::get_if<detail::Step>(&item.what);
        if (step == nullptr) return access.apply(std::move(item));
        const Value& what = step->value;
        act(what[what["click"].is_defined() ? "click" : "type"].string(), what["scope"].string(), what["text"]);
    });
    reader.feed(stream);
    reader.finish();
    client.finish();
    client.update(std::nullopt, 60);
}

ProcessResult Host::create(Dialect dialect, std::string_view more) {
    dialect_ = dialect;
    Value body = json(more);
    if (!body["catalogId"].is_defined())
        body.set("catalogId", detail::ClientAccess(client).environment.catalogs.all()[0]->id(dialect));
    return send("createSurface", body.json());
}

ProcessResult Host::send(std::string_view kind, std::string_view body) {
    Value contents = json(body);
    if (kind != "agentFunctionResponse" && kind != "callRendererFunction") contents.set("surfaceId", "s");
    return client.process(Value::object({{"version", name_of(dialect_)}, {kind, contents}}));
}

ProcessResult Host::components(std::string_view array) {
    return send("updateComponents", Value::object({{"components", json(array)}}).json());
}

ProcessResult Host::data(std::string_view path, std::string_view value) {
    return send("updateDataModel", Value::object({{"path", path}, {"value", json(value)}}).json());
}

void Host::click(std::string_view id, std::string_view scope) { act(id, scope, {}); }

void Host::type(std::string_view id, std::string_view text, std::string_view scope) { act(id, scope, text); }

void Host::act(std::string_view id, std::string_view scope, const Value& text) {
    const detail::ClientAccess access(client);
    const State before = access.state;
    for (const Surface& surface : before.surfaces) {
        bool found = false;
        std::vector<detail::Interaction> queued;
        detail::walk(access.environment, surface, {.enter = [&](const detail::Element& element) {
                         found = element.place.component->id == id &&
                                 (scope.empty() || element.place.scope->path.text() == scope);
                         if (!found) return true;
                         if (auto interaction = interaction_with(element, text)) queued.push_back(*interaction);
                         return false;
                     }});
        if (!found) continue;
        const detail::Counted gesture = access.begin_gesture();
        access.carry_out(surface.id, queued);
        access.flush();
        return;
    }
}

Value Host::dump() {
    const detail::ClientAccess access(client);
    Value surfaces = Value::array();
    for (const Surface& surface : access.state.surfaces) {
        surfaces.push(Value::object({{"surfaceId", surface.id},
                                     {"dataModel", surface.data_model},
                                     {"root", tree_of(access.environment, surface)}}));
    }
    access.flush();
    Value outbound = Value::array();
    for (const Value& message : sent) outbound.push(message);
    return Value::object({{"surfaces", surfaces}, {"outbound", outbound}});
}

Value Host::node(std::string_view id) {
    for (const Value& candidate : nodes_of(dump())) {
        if (candidate["id"] == id) return candidate;
    }
    return {};
}

std::string Host::texts() {
    std::string joined;
    for (const Value& candidate : nodes_of(dump())) {
        if (candidate["component"] == "Text") joined += "|" + candidate["props"]["text"].text();
    }
    return joined.erase(0, 1);
}

const Value& Host::model() const {
    REQUIRE_FALSE(client.state().surfaces.empty());
    return client.state().surfaces[0].data_model;
}

std::string Host::take_problems() { return describe(std::exchange(diagnostics, {})); }

std::vector<Value> nodes_of(const Value& dump) {
    std::vector<Value> nodes;
    for (const Value& surface : dump["surfaces"].items()) collect(surface["root"], nodes);
    return nodes;
}

std::string first_difference(const Value& wanted, const Value& got, const std::string& at) {
    const bool is_container = wanted.is_object() || wanted.is_array();
    if (wanted.kind() != got.kind() || (wanted.is_array() && wanted.size() != got.size()) ||
        (!is_container && wanted != got)) {
        return at + ": wanted " + wanted.json().substr(0, 300) + ", got " +
               (got.is_defined() ? got.json().substr(0, 300) : "nothing");
    }
    std::string found;
    for (std::size_t i = 0; wanted.is_array() && i < wanted.size() && found.empty(); ++i) {
        found = first_difference(wanted[i], got[i], at + "/" + std::to_string(i));
    }
    for (const auto& [key, member] : wanted.members()) {
        if (found.empty()) found = first_difference(member, got[key.string()], at + "/" + key.text());
    }
    return found;
}

std::string describe(const std::vector<Diagnostic>& diagnostics) {
    std::string lines;
    for (const Diagnostic& problem : diagnostics) {
        lines.append(name_of(problem.severity)).append(" ").append(name_of(problem.code));
        lines += " " + problem.path + ": " + problem.message + "\n";
    }
    return lines;
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

}  // namespace ima2ui::test
