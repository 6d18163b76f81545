// From a CatalogDefinition to JSON Schema, in the form of the published catalogs.

#include <ima2ui/catalog_definition.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/json_writer.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/definition/v0_8_names.hpp"

namespace ima2ui {
namespace {

using detail::unless_empty;
Value reference(const std::string& target) { return Value::object({{"$ref", target}}); }
Value constant(Value value) { return Value::object({{"const", std::move(value)}}); }

Value names(const std::optional<std::vector<std::string>>& list) {
    if (!list) return {};
    Value array = Value::array();
    for (const std::string& name : *list) array.push(name);
    return array;
}

/// v0.8 has no common types, so each is written as the object that it is.
Property spelt_out(const Property& property) {
    const auto text = [](std::string name) { return string(std::move(name)).literal(); };
    if (property.type == Type::child) return text("");
    if (property.type == Type::binding) return record("", {text("path").required()});
    if (property.type == Type::children) {
        return record("", {list("explicitList", text("")),
                           record("template", {text("componentId").required(), text("dataBinding").required()})});
    }
    if (property.type == Type::action) {
        const Property entry = record("", {text("key").required(), any("value").required()});
        return record("", {text("name").required(), list("context", entry)});
    }
    const bool may_bind = std::ranges::count(property.parts, Type::binding, &Property::type) > 0;
    if (!property.is_dynamic && (property.type != Type::one_of || !may_bind)) return property;
    const Property& own = property.type == Type::one_of ? property.parts[0] : property;
    Property wrapper = record("", {});
    for (const auto& [key, type] :
         {std::pair("literalString", Type::string), std::pair("literalNumber", Type::number),
          std::pair("literalBoolean", Type::boolean), std::pair("literalArray", Type::array)}) {
        if (own.type != type && own.type != Type::any) continue;
        wrapper.parts.push_back({.name = key, .type = type, .choices = own.choices, .parts = own.parts});
    }
    wrapper.parts.push_back(text("path"));
    return wrapper;
}

class SchemaWriter {
public:
    explicit SchemaWriter(Dialect dialect) : dialect_(dialect), is_v1_(detail::is_v1(dialect)) {}

    Value write(const CatalogDefinition& catalog) const {
        if (dialect_ == Dialect::v0_8) return write_v0_8(catalog);
        Value components = Value::object();
        Value functions = Value::object();
        for (const auto& component : catalog.components()) components.set(component->name, write(*component));
        for (const auto& function : catalog.functions()) functions.set(function->name, write(*function));

        Value shared = Value::object();
        if (!is_v1_) {
            const Value weight = Value::object({{"weight", write(number("weight").literal())}});
            shared.set("CatalogComponentCommon", Value::object({{"type", "object"}, {"properties", weight}}));
            shared.set("theme", write(catalog.theme()));
        }
        shared.set("anyComponent", any_of("components", components));
        shared.edit("anyComponent").set("discriminator", Value::object({{"propertyName", "component"}}));
        shared.set("anyFunction", any_of("functions", functions));
        return Value::object({{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                              {"$id", catalog.id(dialect_)},
                              {"protocolVersion", is_v1_ ? Value("1.0") : Value()},
                              {"catalogId", catalog.id(dialect_)},
                              {"components", components},
                              {"functions", functions},
                              {"$defs", shared}});
    }

private:
    /// v0.8 has no functions and no checks, and a component's type is the key around its properties.
    Value write_v0_8(const CatalogDefinition& catalog) const {
        Value components = Value::object();
        for (const auto& component : catalog.components()) {
            const std::string_view type = detail::v0_8::old_component_name(component->name);
            Property shape{.type = Type::object, .description = component->description, .is_open = component->is_open};
            for (Property property : component->properties) {
                const std::string old_name(detail::v0_8::old_property_name(type, property.name));
                const bool is_shadowed = detail::v0_8::property_name(type, old_name) != property.name;
                if (is_shadowed || property.type == Type::checks || property.name == "weight") continue;
                property.name = old_name;
                shape.parts.push_back(std::move(property));
            }
            components.set(type, write(shape));
        }
        const Value styles = write(catalog.theme())["properties"];
        return Value::object({{"catalogId", catalog.id(dialect_)},
                              {"components", components},
                              {"styles", styles.is_defined() ? styles : Value::object()}});
    }

    Value common(std::string_view name) const {
        const std::string folder = dialect_ == Dialect::v1_0
                                       ? ""
                                       : std::string("https://a2ui.org/specification/") + (is_v1_ ? "v1_0/" : "v0_9/");
        return reference(folder + "common_types.json#/$defs/" + std::string(name));
    }

    static Value any_of(const std::string& section, const Value& definitions) {
        Value options = Value::array();
        for (const auto& [name, schema] : definitions.members()) {
            std::string target = "#/" + section;
            detail::append_segment(target, name.string());
            options.push(reference(target));
        }
        // JSON Schema forbids an empty `oneOf`.
        return options.size() > 0 ? Value::object({{"oneOf", options}}) : Value::object({{"not", Value::object()}});
    }

    Value write(const Property& property) const {
        Value schema;
        if (dialect_ == Dialect::v0_8) {
            schema = write_literal(spelt_out(property));
        } else {
            schema = property.is_dynamic ? write_dynamic(property) : write_literal(property);
        }
        schema.set("description", unless_empty(property.description));
        schema.set("default", property.default_value);
        return schema;
    }

    Value write_dynamic(const Property& property) const {
        const bool is_plain = !property.choices.is_defined() && property.pattern.empty() &&
                              std::isinf(property.minimum) && std::isinf(property.maximum);
        if (is_plain && property.type == Type::string && property.format.find('|') != std::string::npos) {
            const Value condition =
                Value::object({{"if", Value::object({{"type", "string"}})}, {"then", write_formats(property.format)}});
            return Value::object({{"allOf", Value::array({common("DynamicString"), condition})}});
        }
        if (is_plain && property.format.empty()) {
            if (property.type == Type::string) return common("DynamicString");
            if (property.type == Type::number) return common("DynamicNumber");
            if (property.type == Type::boolean) return common("DynamicBoolean");
            if (property.type == Type::any) return common("DynamicValue");
            const bool holds_strings =
                property.parts.size() == 1 && property.parts[0].type == Type::string && !property.parts[0].is_dynamic;
            if (property.type == Type::array && holds_strings) return common("DynamicStringList");
        }
        return Value::object(
            {{"oneOf", Value::array({write_literal(property), common("DataBinding"), common("FunctionCall")})}});
    }

    static Value write_formats(std::string_view formats) {
        Value options = Value::array();
        while (!formats.empty()) {
            const std::string_view format = formats.substr(0, formats.find('|'));
            options.push(Value::object({{"format", format}}));
            formats.remove_prefix(std::min(formats.size(), format.size() + 1));
        }
        return options.size() > 1 ? Value::object({{"oneOf", options}}) : options[0];
    }

    Value write_literal(const Property& property) const {
        switch (property.type) {
            case Type::binding: return common("DataBinding");
            case Type::child: return common(is_v1_ ? "Child" : "ComponentId");
            case Type::children: return common("ChildList");
            case Type::action: return common("Action");
            case Type::checks: return Value::object({{"type", "array"}, {"items", common("CheckRule")}});
            default: break;
        }
        Value schema = property.format.empty() ? Value::object() : write_formats(property.format);
        if (property.type != Type::any && property.type != Type::one_of)
            schema.set("type", detail::type_name(property.type));
        schema.set("enum", property.choices);
        schema.set("pattern", unless_empty(property.pattern));
        const bool counts = property.type == Type::array || property.type == Type::string;
        const std::string measure = property.type == Type::array ? "Items" : "Length";
        if (std::isfinite(property.minimum)) schema.set(counts ? "min" + measure : "minimum", property.minimum);
        if (std::isfinite(property.maximum)) schema.set(counts ? "max" + measure : "maximum", property.maximum);
        if (property.type == Type::array && !property.parts.empty()) schema.set("items", write(property.parts[0]));
        if (property.type == Type::one_of) {
            for (const Property& part : property.parts) {
                if (part.exists_in(dialect_)) schema.edit("oneOf").push(write(part));
            }
        }
        if (property.type == Type::object) {
            add_members(schema, property.parts);
            for (const std::string& name : property.needs_one_of)
                schema.edit("anyOf").push(Value::object({{"required", Value::array({name})}}));
            schema.set("additionalProperties", property.is_open);
        }
        return schema;
    }

    void add_members(Value& schema, const std::vector<Property>& members) const {
        for (const Property& member : members) {
            if (!member.exists_in(dialect_)) continue;
            schema.edit("properties").set(member.name, write(member));
            if (member.is_required) schema.edit("required").push(member.name);
        }
    }

    Value write(const ComponentDefinition& component) const {
        Value parts = is_v1_ ? Value::array() : Value::array({common("ComponentCommon")});
        std::vector<Property> own = component.properties;
        const auto is_weight = [](const Property& property) {
            return property.name == "weight" && property.type == Type::number;
        };
        if (!is_v1_ && std::erase_if(own, is_weight) > 0) parts.push(reference("#/$defs/CatalogComponentCommon"));
        if (std::erase_if(own, [](const Property& property) { return property.type == Type::checks; }) > 0)
            parts.push(common("Checkable"));

        Value schema = Value::object({{"type", "object"},
                                      {"properties", Value::object({{"component", constant(component.name)}})},
                                      {"required", Value::array({"component"})}});
        add_members(schema, own);
        if (parts.size() > 0) {
            parts.push(std::move(schema));
            schema = Value::object({{"type", "object"}, {"allOf", parts}});
        }
        schema.set("description", unless_empty(component.description));
        if (component.is_open) schema.set("additionalProperties", true);
        if (!is_v1_ && !component.is_open) schema.set("unevaluatedProperties", false);
        if (is_v1_) {
            schema.set("allowedParents", names(component.allowed_parents));
            schema.set("allowedChildren", names(component.allowed_children));
        }
        return schema;
    }

    Value write(const FunctionDefinition& function) const {
        const std::string_view call_key = detail::spelling_of(dialect_).call_key;
        const bool needs_args = std::ranges::any_of(function.parameters.parts, &Property::is_required);
        Value schema = Value::object(
            {{"type", "object"},
             {"description", unless_empty(function.description)},
             {"properties", Value::object({{call_key, constant(function.name)}, {"args", write(function.parameters)}})},
             {"required", needs_args ? Value::array({call_key, "args"}) : Value::array({call_key})}});
        if (!is_v1_) {
            schema.edit("properties").set("returnType", constant(detail::v0_9_type_name(function.return_type)));
            schema.set("unevaluatedProperties", false);
            return schema;
        }
        const Type returned = function.return_type == Type::integer ? Type::number : function.return_type;
        schema.set("returnType", detail::type_name(returned));
        // The candidate's schema takes a function that does not say so to require it, and then keeps agents from it.
        if (function.requires_user_activation || function.allowed_callers != Callers::renderer_only)
            schema.set("requiresUserActivation", function.requires_user_activation);
        if (function.allowed_callers != Callers::renderer_only) {
            schema.set("allowedCallers",
                       function.allowed_callers == Callers::agent_only ? "agentOnly" : "rendererOrAgent");
        }
        return schema;
    }

    Dialect dialect_;
    bool is_v1_;
};

}  // namespace

Value CatalogDefinition::schema(Dialect dialect) const { return SchemaWriter(dialect).write(*this); }

}  // namespace ima2ui
