#include "src/transport/ag_ui/render_tool.hpp"

#include "protocol/framing/foreign/ag_ui_reader.hpp"

namespace ima2ui::transport {
namespace {

// Frameworks find the two entries by comparing these, letter for letter.
constexpr const char* schema_description =
    "A2UI Component Schema — available components for generating UI surfaces. Use these component names and "
    "properties when creating A2UI operations.";
constexpr const char* guide_description =
    "A2UI render tool usage guide — how to call render_a2ui with valid arguments.";

constexpr const char* render_guide = R"(Call render_a2ui to show the user a surface. Write its arguments in this order:
- surfaceId: a name for it. A name that you have used before replaces that surface and its data.
- components: a flat list. Each has an "id", a "component" from the schema, and that component's properties beside them. The first has the id "root". A parent names its children by id.
- data: the values that bindings read. It may be left out.

A property can be bound to the data, as {"path": "/name"}. An input needs such a binding, and writes to it.
To repeat a component for each item of a list, write "children": {"componentId": "row", "path": "/items"}. Within it, a path without the first slash reads from the item.
A button has "action": {"event": {"name": "save", "context": {"name": {"path": "/name"}}}}. You hear of a click as a call of log_a2ui_event, with the context's values.)";

Value described(std::string_view type, std::string_view description) {
    return Value::object({{"type", type}, {"description", description}});
}

/// Frameworks look for `properties` and `required` at the top of a component's schema, and not within `allOf`.
Value flattened(const Value& schema) {
    Value flat = Value::object({{"type", "object"}, {"description", schema["description"]}});
    Value parts = schema["allOf"];
    parts.push(schema);
    for (const Value& part : parts.items()) {
        if (part["description"].is_string()) flat.set("description", part["description"]);
        if (part["$ref"].string().ends_with("/Checkable")) flat.edit("properties").set("checks", part);
        for (const auto& [name, property] : part["properties"].members()) flat.edit("properties").set(name, property);
        for (const Value& name : part["required"].items()) flat.edit("required").push(name);
    }
    return flat;
}

/// As in "text*", "variant: h1|h2" and "options*: [{label*, value*}]".
std::string outline_of(const Property& property, Dialect dialect) {
    std::string parts;
    for (const Value& choice : property.choices.items()) parts += (parts.empty() ? "" : "|") + choice.text();
    for (const Property& part : property.parts) {
        const std::string outline = part.exists_in(dialect) ? outline_of(part, dialect) : "";
        if (!outline.empty()) parts += (parts.empty() ? "" : property.type == Type::one_of ? " or " : ", ") + outline;
    }
    if (!parts.empty() && property.type == Type::array) parts = "[" + parts + "]";
    if (!parts.empty() && property.type == Type::object) parts = "{" + parts + "}";
    if (property.name.empty()) return parts;
    return property.name + (property.is_required ? "*" : "") + (parts.empty() ? "" : ": " + parts);
}

std::string outline_of(const CatalogDefinition& catalog) {
    const Dialect dialect = detail::render_tool_dialect(catalog);
    std::string text =
        R"(A flat list. Each has an "id", a "component" and its properties, and the first has the id "root". )"
        R"(Children are named by id, a binding is {"path": "/name"}, and an action is )"
        R"({"event": {"name": "save", "context": {}}}. The components, with * for what is required:)";
    const Value schemas = catalog.schema(dialect)["components"];
    for (const auto& component : catalog.components()) {
        if (!schemas[component->name].is_defined()) continue;
        text +=
            "\n" + outline_of({.name = component->name, .type = Type::object, .parts = component->properties}, dialect);
    }
    return text;
}

}  // namespace

Value render_tool(const CatalogDefinition& catalog) {
    Value components = described("array", outline_of(catalog));
    components.set("items", Value::object({{"type", "object"}}));
    const Value properties = Value::object({{"surfaceId", described("string", "The name of the surface.")},
                                            {"components", components},
                                            {"data", described("object", "The data that bindings read.")}});
    const Value parameters = Value::object(
        {{"type", "object"}, {"properties", properties}, {"required", Value::array({"surfaceId", "components"})}});
    return Value::object(
        {{"name", detail::render_tool_name},
         {"description", "Shows the user an A2UI surface. The context has a guide and the components."},
         {"parameters", parameters}});
}

Value render_tool_context(const CatalogDefinition& catalog) {
    const Dialect dialect = detail::render_tool_dialect(catalog);
    const Value schema = catalog.schema(dialect);
    Value components = Value::object();
    for (const auto& [name, component] : schema["components"].members()) components.set(name, flattened(component));
    const Value offered = Value::object({{"catalogId", catalog.id(dialect)}, {"components", components}});
    return Value::array({Value::object({{"description", schema_description}, {"value", offered.json()}}),
                         Value::object({{"description", guide_description}, {"value", render_guide}})});
}

}  // namespace ima2ui::transport
