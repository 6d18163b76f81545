#include "src/app/stream_schema.hpp"

#include "protocol/definition/spelling.hpp"
#include "src/app/settings.hpp"

namespace ima2ui::app {
namespace {

using detail::CommonKey;

Value defined(std::string_view name) { return Value::object({{"$ref", "#/definitions/" + std::string(name)}}); }
Value of_type(std::string_view type) { return Value::object({{"type", type}}); }
Value list_of(const Value& item) { return Value::object({{"type", "array"}, {"items", item}}); }
Value either(std::initializer_list<Value> choices) { return Value::object({{"anyOf", Value::array(choices)}}); }

Value closed_object(const Value& properties, std::initializer_list<Value> required) {
    return Value::object({{"type", "object"},
                          {"properties", properties},
                          {"required", Value::array(required)},
                          {"additionalProperties", false}});
}

/// With the references to A2UI's common types turned to our own definitions.
Value made_local(const Value& schema) {
    Value local = schema;
    for (std::size_t i = 0; schema.is_array() && i < schema.size(); ++i) local.edit(i) = made_local(schema[i]);
    for (const auto& [key, member] : schema.members()) {
        const std::string_view target = member.string();
        if (key == "$ref" && member.is_string()) {
            local.set(key, defined(target.substr(target.rfind('/') + 1))["$ref"]);
        } else if (key != "default" && key != "enum") {
            // A binding may also fit a property's own shape.
            local.set(key, Value());
            local.set(key == "oneOf" ? "anyOf" : key.string(), made_local(member));
        }
    }
    return local;
}

/// Applies the definition that `key` names, of those in a section of the catalog.
Value chosen_by(std::string_view key, const Value& section,
                const std::function<Value(const Value& name, const Value& own)>& shape) {
    Value schema = Value::object({{"type", "object"}, {"required", Value::array({key})}});
    schema.edit("properties").set(key, Value::object({{"enum", section.keys()}}));
    for (const auto& [name, own] : section.members()) {
        const Value is_it = Value::object({{"properties", Value::object({{key, Value::object({{"const", name}})}})},
                                           {"required", Value::array({key})}});
        schema.edit("allOf").push(Value::object({{"if", is_it}, {"then", shape(name, made_local(own))}}));
    }
    return schema;
}

Value component_schema(const CatalogDefinition& catalog, const Value& components, Dialect dialect) {
    return chosen_by("component", components, [&](const Value& name, const Value& own) {
        const Value& parts = own["allOf"];
        Value shape = parts.size() > 0 ? parts[parts.size() - 1] : own;
        Value& properties = shape.edit("properties");
        properties.set("id", of_type("string"));
        properties.set("weight", of_type("number"));
        // 1.0 takes both spellings.
        const auto allow = [&](CommonKey key, const Value& schema) {
            for (const Dialect spelling : {dialect, Dialect::v0_9}) properties.set(key_of(key, spelling), schema);
        };
        allow(CommonKey::accessibility, of_type("object"));
        if (detail::is_v1(dialect)) {
            allow(CommonKey::catalog_id, of_type("string"));
            allow(CommonKey::metadata, of_type("object"));
        }
        for (const Value& part : parts.items()) {
            if (part == defined("Checkable")) allow(CommonKey::checks, list_of(defined("CheckRule")));
        }
        shape.edit("required").push("id");
        shape.set("description", own["description"]);
        shape.set("additionalProperties", catalog.find_component(name.string())->is_open);
        return shape;
    });
}

Value common_types(const Value& functions, Dialect dialect) {
    const auto [path_key, call_key] = detail::spelling_of(dialect);
    const auto dynamic = [](const Value& literal) {
        return either({literal, defined("DataBinding"), defined("FunctionCall")});
    };
    const Value text = of_type("string");
    const Value event = closed_object(
        Value::object({{"name", text}, {"context", of_type("object")}, {"userMessage", defined("DynamicString")}}),
        {"name"});
    Value known = functions;
    if (detail::is_v1(dialect)) known.set("@index", Value::object());
    return Value::object(
        {{"ComponentId", text},
         {"Child", text},
         {"ChildList", either({list_of(text), closed_object(Value::object({{"componentId", text}, {"path", text}}),
                                                            {"componentId", "path"})})},
         {"DataBinding", closed_object(Value::object({{path_key, text}}), {path_key})},
         {"FunctionCall", chosen_by(call_key, known,
                                    [](const Value&, const Value& own) {
                                        return Value::object(
                                            {{"description", own["description"]},
                                             {"properties", Value::object({{"args", own["properties"]["args"]}})}});
                                    })},
         {"DynamicString", dynamic(text)},
         {"DynamicNumber", dynamic(of_type("number"))},
         {"DynamicBoolean", dynamic(of_type("boolean"))},
         {"DynamicStringList", dynamic(list_of(text))},
         {"DynamicValue", dynamic(Value::object())},
         {"CheckRule", closed_object(Value::object({{"condition", defined("DynamicBoolean")},
                                                    {"message", defined("DynamicString")}}),
                                     {"condition"})},
         {"Action",
          either({closed_object(Value::object({{"event", event}}), {"event"}),
                  closed_object(Value::object({{"functionCall", defined("FunctionCall")}}), {"functionCall"})})}});
}

Value message_schema(const CatalogDefinition& catalog, Dialect dialect) {
    const Value text = of_type("string");
    const bool is_v1 = detail::is_v1(dialect);
    // A string is a statement of OpenUI Lang.
    const Value statement = Value::object({{"type", "string"}, {"pattern", "="}});
    const Value components =
        list_of(is_v1 ? Value::object({{"if", statement}, {"else", defined("Component")}}) : defined("Component"));
    Value creation =
        Value::object({{"surfaceId", text},
                       {"catalogId", Value::object({{"type", "string"}, {"default", catalog.id(dialect)}})},
                       {"sendDataModel", of_type("boolean")},
                       {is_v1 ? "metadata" : "theme", of_type("object")}});
    if (is_v1) {
        creation.set("components", components);
        creation.set("dataModel", of_type("object"));
    }
    Value bodies = Value::object(
        {{"createSurface", closed_object(creation, {"surfaceId"})},
         {"updateComponents",
          closed_object(Value::object({{"surfaceId", text}, {"components", components}}), {"surfaceId", "components"})},
         {"updateDataModel",
          closed_object(Value::object({{"surfaceId", text}, {"path", text}, {"value", Value::object()}}),
                        {"surfaceId"})},
         {"deleteSurface", closed_object(Value::object({{"surfaceId", text}}), {"surfaceId"})}});
    if (is_v1) {
        bodies.set("callRendererFunction", of_type("object"));
        bodies.set("agentFunctionResponse", of_type("object"));
    }
    bodies.set("version", Value::object({{"const", name_of(dialect)}}));
    Value message = closed_object(bodies, {"version"});
    message.set("minProperties", 2);
    message.set("maxProperties", 2);
    return message;
}

}  // namespace

Value stream_schema(const CatalogDefinition& catalog, Dialect dialect) {
    if (dialect == Dialect::v0_8) throw Unusable("--stream is for v0.9 and later.");
    const Value own = catalog.schema(dialect);
    Value definitions = common_types(own["functions"], dialect);
    definitions.set("Component", component_schema(catalog, own["components"], dialect));
    definitions.set("Message", message_schema(catalog, dialect));
    Value is_step;
    for (const char* verb :
         {"click", "type", "set", "say", "expect", "expectData", "expectAction", "expectProblem", "expectPicture"})
        is_step.edit("anyOf").push(Value::object({{"required", Value::array({verb})}}));
    definitions.set("Line",
                    Value::object({{"if", is_step}, {"then", of_type("object")}, {"else", defined("Message")}}));
    // Draft 7 is the latest that all editors know.
    return Value::object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                          {"title", "A2UI " + std::string(name_of(dialect)) + " messages for " + catalog.id(dialect)},
                          {"if", of_type("array")},
                          {"then", list_of(defined("Line"))},
                          {"else", defined("Line")},
                          {"definitions", definitions}});
}

}  // namespace ima2ui::app
