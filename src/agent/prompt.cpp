#include "src/agent/prompt.hpp"

#include <algorithm>

#include "protocol/definition/spelling.hpp"
#include "src/agent/express/printer.hpp"

namespace ima2ui::agent {
namespace {

// In these texts a line that starts with "0 " is for v0.9 alone, and one with "1 " for later versions.

constexpr std::string_view json_rules = R"(# Showing user interfaces

Besides writing text, you can show the user an interface. Put a JSON array of A2UI messages between <a2ui-json> and </a2ui-json>, with no code fence. Text outside the tags is shown as usual. Leave the tags out when words are enough.

## Messages

Every message has "version": "%VERSION%" first, and then exactly one of these, with its keys in this order:

- "createSurface": {"surfaceId": "name", "catalogId": "%CATALOG%"} starts a surface. Give each new interface a new name, and send this once, before anything else about it.
- "updateComponents": {"surfaceId": "name", "components": […]} adds components, or replaces those with the same id.
0 - "updateDataModel": {"surfaceId": "name", "path": "/a/b", "value": …} replaces the data at a path. "/" is the whole model. Leave out "value" to remove.
1 - "updateDataModel": {"surfaceId": "name", "path": "/a/b", "value": …} replaces the data at a path. "/" is the whole model. null removes.
- "deleteSurface": {"surfaceId": "name"} removes the surface.
1 - "callRendererFunction": {"functionCallId": "c1", "callFunction": {"%CALL%": "name", "catalogId": "…", "args": {…}}} runs a function that says you may call it directly.

## Components

Components form a flat list. Each is {"id": "name", "component": "Type", …its properties}. An id is made of letters, digits and underscores. The top one has the id "root". Every other one must be named by a parent, and every child that is named must be sent. Write root first and parents before their children: the user sees each as soon as it is written.

In the catalog, ? marks what may be left out and = gives the default. The types are:

- ~type: a literal, a Path or a call. Without the ~, only a literal.
- Path: {"%PATH%": "/user/name"} reads the data model. An input that is given a Path also writes to it.
- A call: {"%CALL%": "name", "args": {…}}.
- Child: the id of a component. Never write a component inside another.
- Children: a list of ids, or {"componentId": "row", "path": "/items"}, which repeats a component for each item of a list. Within it, a Path without the leading slash reads the item.
1 - {"%CALL%": "@index"} is the number of that item, from 0.
- Action: {"event": {"name": "save", "context": {"key": ~any}}} sends you the event and its context. {"functionCall": call} runs a function instead.
- %CHECKS%: a list of {"condition": call, "message": "What is wrong"}.
)";

constexpr std::string_view express_rules = R"(# Showing user interfaces

Besides writing text, you can show the user an interface. Put A2UI Express between <a2ui> and </a2ui>, with no code fence. Text outside the tags is shown as usual. Leave the tags out when words are enough.

## Statements

Write one statement on each line.

- surface("name") says which surface the lines below it are about. Give each new interface a new name. To change one that is already shown, write surface("name", update=true) and then only what changes.
- name = Type(arguments) makes a component. A name is made of letters, digits and underscores, and is assigned once.
- $/a/b = value sets data: "text", 12.5, true, null, [a, list] or {key: value}.
- deleteSurface("name") removes a surface.
1 - function(arguments) alone on a line runs a function that says you may call it directly.

The top component is named root. Every other one must be named by a parent, and every name that is used must be assigned, above or below. Write the data first, then root, then parents before their children: the user sees each as soon as it is written.

## Arguments

Arguments go in the order of the catalog, where ? marks what may be left out and = gives the default. Write _ to skip one, or give it by name: key=value. Strings take double quotes; r"…" has no escapes, and """…""" may span lines. There are no operators. The types are:

- ~type: a literal, a Path or a call. Without the ~, only a literal.
- Path: $/user/name reads the data model. An input that is given a Path also writes to it.
- A call: function(arguments).
- Child: the name of a component.
- Children: [first, second], or _template($/items, row), which repeats a component for each item of a list. Within it, $title reads the item's title and $ is the item itself.
1 - @index() is the number of that item, from 0.
- Action: Event("save", {key: ~any}) sends you the event and its context. A call runs that function instead.
- checks: one more argument, such as [?function(arguments, "What is wrong")]. Leave out the function's value to check the component's own.
)";

constexpr std::string_view basic_request = "Let me pick a name for my party and see who is in it.";
constexpr std::string_view basic_reply = R"(Here is your party.
<a2ui>
surface("party")
$/name = ""
$/members = [{name: "Mira", level: 12}, {name: "Tok", level: 9}]
root = Card(body)
body = Column([title, name_field, members, save])
title = Text("## Your party")
name_field = TextField("Party name", $/name, [?required("Pick a name.")])
members = List(_template($/members, member))
member = Text(formatString("${name}, level ${level}"))
save = Button(save_label, "primary", Event("rename", {name: $/name}))
save_label = Text("Save")
</a2ui>)";

std::string filled(std::string_view rules, const Setup& setup) {
    std::string text;
    while (!rules.empty()) {
        const std::string_view line = rules.substr(0, rules.find('\n') + 1);
        rules.remove_prefix(line.size());
        const bool is_marked = line.starts_with("0 ") || line.starts_with("1 ");
        if (!is_marked || line.starts_with('1') == detail::is_v1(setup.dialect)) text += line.substr(is_marked ? 2 : 0);
    }
    const detail::Spelling spelling = detail::spelling_of(setup.dialect);
    const std::array<std::pair<std::string_view, std::string_view>, 5> fields{
        {{"%VERSION%", name_of(setup.dialect)},
         {"%PATH%", spelling.path_key},
         {"%CALL%", spelling.call_key},
         {"%CHECKS%", detail::key_of(detail::CommonKey::checks, setup.dialect)},
         {"%CATALOG%", setup.catalogs[0].id(setup.dialect)}}};
    for (const auto& [mark, value] : fields) {
        for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + value.size()))
            text.replace(at, mark.size(), value);
    }
    return text;
}

std::string several_catalogs(Format format, Dialect dialect) {
    if (!detail::is_v1(dialect)) {
        return format == Format::json
                   ? "A surface uses one catalog, the one that createSurface names.\n"
                   : "A surface uses one catalog: the first, or the one in surface(\"name\", catalogId=\"…\").\n";
    }
    if (format != Format::json)
        return "A name means the first catalog that has it. Add catalogId=\"…\" to the arguments to mean another.\n";
    return "A component that is not from its surface's catalog needs its own \"" +
           std::string(detail::key_of(detail::CommonKey::catalog_id, dialect)) +
           "\", and such a call its own \"catalogId\".\n";
}

/// One message a line, and one component a line.
std::string json_block(const Value& messages) {
    std::string text;
    for (const Value& message : messages.items()) {
        text += text.empty() ? "[\n" : ",\n";
        const Value& body = message["updateComponents"];
        if (!body.is_defined()) {
            text += message.json();
            continue;
        }
        text += R"({"version":)" + message["version"].json() + R"(,"updateComponents":{"surfaceId":)" +
                body["surfaceId"].json() + R"(,"components":[)";
        for (std::size_t i = 0; i < body["components"].size(); ++i)
            text += (i > 0 ? ",\n  " : "\n  ") + body["components"][i].json();
        text += "\n]}}";
    }
    return "<a2ui-json>\n" + text + "\n]\n</a2ui-json>\n";
}

/// A `createSurface` is shown only once it is whole, so a model is taught to keep it short.
Value with_short_creations(const Value& messages) {
    Value result = Value::array();
    for (const Value& message : messages.items()) {
        const Value& body = message["createSurface"];
        Value bare = message;
        for (const char* key : {"dataModel", "components"}) {
            if (body[key].is_defined()) bare.edit("createSurface").set(key, Value());
        }
        result.push(bare);
        const auto add = [&](const char* kind, const Value& path, const char* key, const Value& payload) {
            if (!payload.is_defined()) return;
            const Value update = Value::object({{"surfaceId", body["surfaceId"]}, {"path", path}, {key, payload}});
            result.push(Value::object({{"version", message["version"]}, {kind, update}}));
        };
        add("updateDataModel", "/", "value", body["dataModel"]);
        add("updateComponents", {}, "components", body["components"]);
    }
    return result;
}

/// The reply in the prompt's format. What it was given and what it makes are both parsed.
Result<std::string> rewritten(std::string_view reply, const Processor& processor, Format format,
                              const RendererState& given_state, const RendererState& shown_state) {
    const Response given = processor.parse(reply, {.state = given_state});
    if (!given) return Error{Code::validation_failed, given.rejection->message()};
    std::string text;
    for (const Part& part : given.parts) {
        if (const auto* words = std::get_if<Text>(&part)) {
            text += words->text + "\n";
        } else if (format == Format::json) {
            text += json_block(with_short_creations(std::get<Messages>(part).list));
        } else if (const Result<std::string> source = to_express(std::get<Messages>(part).list, processor.catalogs())) {
            text += "<a2ui>\n" + *source + "</a2ui>\n";
        } else {
            return source.error();
        }
    }
    const Response shown = processor.parse(text, {.state = shown_state});
    if (!shown) return Error{Code::validation_failed, shown.rejection->message()};
    return text;
}

/// The least that a property accepts, as far as its definition tells.
Value sample_of(const Property& property) {
    if (property.choices.size() > 0) return property.choices[0];
    switch (property.type) {
        case Type::number:
        case Type::integer: return std::clamp(1.0, property.minimum, std::max(property.minimum, property.maximum));
        case Type::boolean: return true;
        case Type::array:
        case Type::children: return Value::array();
        case Type::action: return Value::object({{"event", Value::object({{"name", "pressed"}})}});
        default: return "Hello";
    }
}

/// Replies to try, for catalogs that cannot show the usual one: each component alone.
std::vector<Example> stock_examples(const Setup& setup) {
    std::vector<Example> examples{{std::string(basic_request), std::string(basic_reply)}};
    const detail::express::Printer printer(setup.catalogs, setup.catalogs.data(), setup.dialect);
    for (const auto& definition : setup.catalogs[0].components()) {
        Value root = Value::object({{"id", "root"}, {"component", definition->name}});
        for (const Property& property : definition->properties) {
            if (property.is_required && property.exists_in(setup.dialect)) root.set(property.name, sample_of(property));
        }
        examples.push_back({"Show one " + definition->name + ".",
                            "<a2ui>\nsurface(\"sample\")\nroot = " + printer.component(root) + "\n</a2ui>"});
    }
    return examples;
}

Result<std::string> write_examples(const Setup& setup, const Processor& processor, const GeneratorOptions& options) {
    const bool is_stock = options.examples.empty();
    std::string text;
    // An example may carry on from those before it.
    const RendererState given_state = processor.create_state();
    const RendererState shown_state = processor.create_state();
    std::size_t number = 0;
    for (const Example& example : is_stock ? stock_examples(setup) : options.examples) {
        ++number;
        Result<std::string> reply =
            rewritten(example.reply, processor, options.format, processor.create_state(), processor.create_state());
        const Result<std::string> continued =
            rewritten(example.reply, processor, options.format, given_state, shown_state);
        if (!reply) reply = continued;
        if (!reply && is_stock) continue;
        if (!reply)
            return Error{reply.error().code,
                         "Example " + std::to_string(number) + " does not parse.\n" + reply.error().message};
        text += "\n## Example\n\nUser: " + example.request + "\n\nYou:\n" + *reply;
        if (is_stock) break;
    }
    return text;
}

}  // namespace

Result<std::string> write_prompt(const Setup& setup, const Processor& processor, const GeneratorOptions& options) {
    std::string text = filled(options.format == Format::json ? json_rules : express_rules, setup);
    if (setup.catalogs.size() > 1) text += "\n" + several_catalogs(options.format, setup.dialect);
    text += describe_catalogs(setup, options.format);
    const Result<std::string> examples = write_examples(setup, processor, options);
    if (!examples) return examples.error();
    return text + *examples;
}

}  // namespace ima2ui::agent
