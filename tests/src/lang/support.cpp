#include "tests/src/lang/support.hpp"

#include <ima2ui/openui_definition.hpp>

#include <ranges>

#include "protocol/client/client_access.hpp"
#include "protocol/client/interaction.hpp"
#include "protocol/evaluate/tree.hpp"

namespace ima2ui::test {
namespace {

ClientOptions wired(Talk& talk, ClientOptions options, LangOptions language) {
    options.on_message = [&talk](const Outbound& message) { talk.sent.push_back(message); };
    options.on_diagnostic = [&talk](const Diagnostic& problem) { talk.problems.push_back(problem); };
    options.open_url = [&talk](std::string_view url) { talk.opened.emplace_back(url); };
    options.language = openui_lang(openui_definition(), std::move(language));
    return options;
}

void with_element(Talk& talk, std::string_view id, std::string_view scope,
                  const std::function<void(const detail::Element&)>& use) {
    bool is_found = false;
    const auto enter = [&](const detail::Element& element) {
        is_found = element.place.component->id == id && (scope.empty() || element.place.scope->path.text() == scope);
        if (is_found) use(element);
        return !is_found;
    };
    detail::walk(detail::ClientAccess(talk.client).environment, talk.surface(), {.enter = enter});
    if (!is_found) FAIL("Nothing is called " << id << " in " << talk.tree());
}

template <typename What>
void interact(Talk& talk, std::string_view id, std::string_view scope, What what) {
    std::vector<detail::Interaction> interactions;
    with_element(talk, id, scope, [&](const detail::Element& element) {
        interactions.push_back({element.place.component->shared_from_this(), *element.place.scope, what});
    });
    detail::ClientAccess(talk.client).carry_out("main", interactions);
    detail::ClientAccess(talk.client).flush();
}

}  // namespace

Talk::Talk(std::string_view data, LangOptions language, ClientOptions options, std::string_view catalog_id)
    : client(wired(*this, std::move(options), std::move(language))) {
    send("createSurface", Value::object({{"catalogId", catalog_id}, {"dataModel", json(data)}}));
}

ProcessResult Talk::send(std::string_view kind, Value body) {
    body.set("surfaceId", "main");
    return client.process(Value::object({{"version", "v1.0"}, {kind, body}}));
}

ProcessResult Talk::patch(std::initializer_list<Value> entries) {
    return send("updateComponents", Value::object({{"components", Value::array(entries)}}));
}

void Talk::end_turn() {
    client.finish();
    client.update(std::nullopt, 60);
}

void Talk::respond(std::size_t calls_back, std::string_view key, const Value& value) {
    for (const Outbound& message : std::views::reverse(sent)) {
        const auto* call = std::get_if<AgentCall>(&message.body);
        if (call == nullptr || calls_back-- > 0) continue;
        const Value body = Value::object({{"functionCallId", call->call_id}, {key, value}});
        client.process(Value::object({{"version", "v1.0"}, {"agentFunctionResponse", body}}));
        return;
    }
    FAIL("There is no call to answer.");
}

void Talk::answer(std::string_view value, std::size_t calls_back) { respond(calls_back, "value", json(value)); }

void Talk::refuse(std::string_view message) {
    respond(0, "error", Value::object({{"code", "EXECUTION_ERROR"}, {"message", message}}));
}

void Talk::click(std::string_view id, std::string_view scope) {
    interact(*this, id, scope, detail::Trigger{.property = "action"});
}

void Talk::enter(std::string_view id, const Value& value, std::string_view scope) {
    interact(*this, id, scope, detail::Edit{"value", value});
}

std::string Talk::tree() {
    std::string text;
    const auto enter = [&](const detail::Element& element) {
        const detail::Component& component = *element.place.component;
        text.append(text.empty() || text.back() == '[' ? "" : " ").append(component.type());
        std::string values;
        for (std::size_t i = 0; i < component.props.size(); ++i) {
            const Value& value = element.resolved.props[i];
            if (!component.props[i].is_structural && value.is_defined())
                values += (values.empty() ? "" : ", ") + value.text();
        }
        text += (values.empty() ? "" : "(" + values + ")") + "[";
        return true;
    };
    const auto leave = [&] { text.back() == '[' ? text.pop_back() : text.push_back(']'); };
    detail::walk(detail::ClientAccess(client).environment, surface(), {enter, leave});
    detail::ClientAccess(client).flush();
    return text;
}

Value Talk::property(std::string_view id, std::string_view name) {
    Value value;
    with_element(*this, id, "", [&](const detail::Element& element) {
        for (std::size_t i = 0; i < element.resolved.props.size(); ++i) {
            if (element.place.component->props[i].name == name) value = element.resolved.props[i];
        }
    });
    detail::ClientAccess(client).flush();
    return value;
}

Value Talk::value_of(const std::string& expression) {
    patch({"root = Col(\"\", [" + expression + "])"});
    return property("root", "data")[0];
}

std::vector<Action> Talk::actions() const {
    std::vector<Action> found;
    for (const Outbound& message : sent) {
        if (message.action() != nullptr) found.push_back(*message.action());
    }
    return found;
}

std::vector<std::string> Talk::calls() const {
    std::vector<std::string> found;
    for (const Outbound& message : sent) {
        if (const auto* call = std::get_if<AgentCall>(&message.body))
            found.push_back(call->call.name + " " + call->call.args.json());
    }
    return found;
}

std::string Talk::take_problems() {
    std::string text;
    for (const Diagnostic& problem : std::exchange(problems, {}))
        text += std::string(name_of(problem.severity)) + ": " + problem.message + "\n";
    return text;
}

}  // namespace ima2ui::test
