// From a catalog's JSON Schema to a CatalogDefinition.

#include <ima2ui/catalog_definition.hpp>

#include <algorithm>
#include <set>

#include "protocol/base/pointer.hpp"
#include "protocol/base/report.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/definition/v0_8_names.hpp"

namespace ima2ui {
namespace {

using detail::quote;

/// Bounds on following `$ref`, which may be circular or may double at each step.
constexpr std::size_t deepest_schema = 24;
constexpr std::size_t most_schemas = 200'000;

std::optional<Type> type_named(std::string_view name) {
    for (const Type type : {Type::any, Type::string, Type::number, Type::integer, Type::boolean, Type::array,
                            Type::object, Type::validation_result, Type::nothing}) {
        if (detail::type_name(type) == name) return type;
    }
    return std::nullopt;
}

/// The definitions of common_types.json.
std::optional<Property> common_type(std::string_view name) {
    if (name == "DynamicString") return string("");
    if (name == "DynamicNumber") return number("");
    if (name == "DynamicBoolean") return boolean("");
    if (name == "DynamicStringList") return string_list("");
    if (name == "DynamicValue" || name == "FunctionCall") return any("");
    if (name == "DataBinding") return Property{.type = Type::binding};
    if (name == "ComponentId" || name == "Child") return child("");
    if (name == "ChildList") return children("");
    if (name == "Action") return action("");
    if (name == "Checkable") return Property{.type = Type::object, .parts = {checks()}, .is_open = true};
    if (name == "ComponentCommon" || name == "FunctionCommon" || name == "AccessibilityAttributes") {
        return Property{.type = Type::object, .is_open = true};
    }
    return std::nullopt;
}

/// v0.8 has no common types, and spells each one out.
std::optional<Property> v0_8_type(const Value& schema) {
    const Value& members = schema["properties"];
    if (members["explicitList"].is_defined() || members["template"]["properties"]["componentId"].is_defined())
        return children("");
    if (members["literalString"].is_defined()) return string("");
    if (members["literalNumber"].is_defined()) return number("");
    if (members["literalBoolean"].is_defined()) return boolean("");
    if (members["literalArray"].is_defined() || members["path"].is_defined()) return any("");
    return std::nullopt;
}

std::optional<std::vector<std::string>> strings_in(const Value& array) {
    if (!array.is_array()) return std::nullopt;
    std::vector<std::string> strings;
    for (const Value& item : array.items()) strings.push_back(item.text());
    return strings;
}

bool is_string_list(const Value& value) {
    for (const Value& item : value.items()) {
        if (!item.is_string()) return false;
    }
    return value.is_array();
}

Property* find_part(Property& object, std::string_view name) {
    const auto part = std::ranges::find(object.parts, name, &Property::name);
    return part != object.parts.end() ? &*part : nullptr;
}

class SchemaReader {
public:
    SchemaReader(const Value& document, Dialect dialect) : document_(document), dialect_(dialect) {}

    std::optional<Error> error;
    std::set<std::string> unenforced;

    Property read(const Value& schema, std::size_t depth = 0) {
        Property property{.is_open = true};
        merge(property, schema, depth);
        return property;
    }

    ComponentDefinition read_component(std::string_view name, const Value& schema) {
        for (const char* key : {"allowedParents", "allowedChildren"}) {
            if (!schema[key].is_defined() || is_string_list(schema[key])) continue;
            error = Error{Code::catalog_error, quote(key) + " of " + quote(name) + " must be an array of type names."};
        }
        Property shape = read(schema);
        const bool is_v0_8 = dialect_ == Dialect::v0_8;
        std::erase_if(shape.parts, [](const Property& part) {
            return part.name == "id" || part.name == "component" || part.name == "accessibility" ||
                   part.name.starts_with('@');
        });
        if (is_v0_8) rename_v0_8(name, shape);
        // From the candidate on, the envelope's schema closes every component. One that lists nothing stays open.
        const bool is_open = shape.is_open && (!detail::is_v1(dialect_) || shape.parts.empty() ||
                                               schema["additionalProperties"].is_defined());
        return {std::string(is_v0_8 ? detail::v0_8::component_name(name) : name),
                std::move(shape.description),
                std::move(shape.parts),
                is_open,
                strings_in(schema["allowedParents"]),
                strings_in(schema["allowedChildren"])};
    }

    void read_function(FunctionDefinition& function, const Value& schema) {
        Property shape = read(schema);
        function.description = shape.description;
        Value return_type = schema["returnType"];
        if (const Property* declared = find_part(shape, "returnType")) return_type = declared->choices[0];
        function.return_type = type_named(return_type.string()).value_or(Type::any);
        function.requires_user_activation = schema["requiresUserActivation"].boolean();
        if (schema["allowedCallers"] == "agentOnly") function.callers(Callers::agent_only);
        if (schema["allowedCallers"] == "rendererOrAgent") function.callers(Callers::renderer_or_agent);

        if (const Property* args = find_part(shape, "args")) {
            function.parameters = *args;
        } else if (const Value& parameters = schema["parameters"]; parameters.is_object()) {
            function.parameters =
                read(parameters["type"].is_string() ? parameters : Value::object({{"properties", parameters}}));
        } else {
            function.parameters.is_open = shape.is_open;
        }
        function.parameters.type = Type::object;
    }

private:
    /// Adds what a schema says to what is known of the property, which is what `allOf` and `$ref` ask for.
    void merge(Property& property, const Value& schema, std::size_t depth) {
        if (++schemas_ > most_schemas && !error) {
            error = Error{Code::limit_exceeded, "The catalog's references expand to more than 200,000 schemas."};
        }
        if (depth > deepest_schema) unenforced.insert("schemas more than 24 deep");
        if (error || depth > deepest_schema || !schema.is_object()) return;
        if (auto special = dialect_ == Dialect::v0_8 && depth > 0 ? v0_8_type(schema) : std::nullopt)
            return adopt(property, std::move(*special));

        if (schema["$ref"].is_string()) follow(property, schema["$ref"].string(), depth);
        for (const Value& part : schema["allOf"].items()) merge(property, part, depth + 1);
        if (property.type == Type::any && !property.is_dynamic) merge_type(property, schema["type"]);
        for (const auto& [key, member] : schema["properties"].members())
            merge_member(property, key == "@checks" ? "checks" : key.string(), member, depth);
        if (schema["items"].is_object()) property.parts = {read(schema["items"], depth + 1)};
        for (const Value& name : schema["required"].items()) {
            if (find_part(property, name.string()) == nullptr)
                merge_member(property, name.string(), Value::object(), depth);
            if (Property* part = find_part(property, name.string())) part->is_required = true;
        }
        merge_alternatives(property, schema[schema["oneOf"].is_array() ? "oneOf" : "anyOf"], depth);
        merge_keywords(property, schema);
    }

    void follow(Property& property, std::string_view reference, std::size_t depth) {
        const std::size_t hash = std::min(reference.find('#'), reference.size());
        const detail::Pointer path(reference.substr(std::min(hash + 1, reference.size())));
        const std::string_view file = reference.substr(0, hash);
        const bool is_local = file.empty() || file == "catalog.json" || document_["$id"] == file;
        const Value& target = detail::read(document_, path);
        // Catalogs that were bundled into one file hold their own copy of the common types.
        auto common =
            path.size() == 2 && (is_local || file.ends_with("common_types.json")) ? common_type(path[1]) : std::nullopt;
        if (common) {
            adopt(property, std::move(*common));
        } else if (is_local && target.is_defined()) {
            if (std::ranges::count(following_, reference) > 0) {
                unenforced.insert("the recursion of " + quote(reference));
                return;
            }
            following_.push_back(reference);
            merge(property, target, depth + 1);
            following_.pop_back();
        } else if (file.ends_with("common_types.json")) {
            unenforced.insert(quote(reference));
        } else if (!error) {
            error = Error{Code::catalog_error,
                          "The reference " + quote(reference) +
                              " leads nowhere. A catalog may refer to itself and to common_types.json."};
        }
    }

    static void adopt(Property& property, Property common) {
        property.type = common.type;
        property.is_dynamic = common.is_dynamic;
        if (common.type == Type::any) property.is_open = false;
        std::ranges::move(common.parts, std::back_inserter(property.parts));
    }

    static void merge_type(Property& property, const Value& type) {
        if (type.is_string()) property.type = type_named(type.string()).value_or(Type::any);
        for (const Value& name : type.items()) {
            property.type = Type::one_of;
            Property& alternative = property.parts.emplace_back(
                Property{.type = type_named(name.string()).value_or(Type::any), .is_open = true});
            if (name == "null") alternative.choices = Value::array({nullptr});
        }
    }

    void merge_member(Property& object, std::string_view name, const Value& schema, std::size_t depth) {
        if (object.type == Type::any) object.type = Type::object;
        if (object.type != Type::object) return;
        if (find_part(object, name) == nullptr) object.parts.push_back({.name = std::string(name), .is_open = true});
        Property& member = *find_part(object, name);
        if (name == "checks" && schema["items"]["$ref"].string().ends_with("/CheckRule")) {
            member.type = Type::checks;
        } else {
            merge(member, schema, depth + 1);
        }
    }

    void merge_alternatives(Property& property, const Value& schemas, std::size_t depth) {
        std::vector<Property> alternatives;
        bool takes_calls = false;
        for (const Value& schema : schemas.items()) {
            if (schema.size() == 1 && schema["required"].size() == 1) {
                property.needs_one_of.push_back(schema["required"][0].text());
            } else if (schema["$ref"].string().ends_with("/FunctionCall")) {
                takes_calls = true;
            } else {
                alternatives.push_back(read(schema, depth + 1));
            }
        }
        if (takes_calls) {
            // A literal, a binding or a call is a dynamic value, written out.
            if (alternatives.size() > 1)
                std::erase_if(alternatives, [](const Property& part) { return part.type == Type::binding; });
            for (Property& alternative : alternatives) alternative.is_dynamic = true;
        }
        if (alternatives.empty()) return;
        if (!property.parts.empty()) {
            unenforced.insert("'oneOf' and 'anyOf' beside 'properties' or 'items'");
        } else if (alternatives.size() == 1) {
            alternatives[0].name = property.name;
            alternatives[0].is_required = property.is_required;
            property = std::move(alternatives[0]);
        } else {
            property.type = Type::one_of;
            property.parts = std::move(alternatives);
        }
    }

    void merge_keywords(Property& property, const Value& schema) {
        constexpr std::array ignored{"not",           "multipleOf",    "exclusiveMinimum", "exclusiveMaximum",
                                     "uniqueItems",   "contains",      "prefixItems",      "patternProperties",
                                     "propertyNames", "minProperties", "maxProperties",    "dependentRequired"};
        for (const auto& [key, value] : schema.members()) {
            if (key == "description") property.description = value.string();
            if (key == "default") property.default_value = value;
            if (key == "enum") property.choices = value;
            if (key == "const") property.choices = Value::array({value});
            if (key == "pattern") property.pattern = value.string();
            if (key == "format") property.format = value.string();
            if (key == "minimum" || key == "minItems" || key == "minLength") property.minimum = value.number();
            if (key == "maximum" || key == "maxItems" || key == "maxLength") property.maximum = value.number();
            if ((key == "additionalProperties" || key == "unevaluatedProperties") && value == false)
                property.is_open = false;
            if ((key == "additionalProperties" || key == "unevaluatedProperties") && value.size() > 0)
                unenforced.insert("a schema in " + quote(key.string()));
            if (std::ranges::count(ignored, key.string()) > 0) unenforced.insert(quote(key.string()));
        }
        // The one conditional that catalogs use: if it is a string, it has one of these formats.
        for (const Value& option : schema["then"]["oneOf"].items()) {
            if (option["format"].is_string())
                property.format += (property.format.empty() ? "" : "|") + option["format"].text();
        }
        if (schema["if"].is_defined() && property.format.empty()) unenforced.insert("'if'");
    }

    /// Components of v0.8 reach their definition after decoding has given them today's names and shapes.
    static void rename_v0_8(std::string_view type, Property& shape) {
        for (Property& part : shape.parts) {
            part.name = detail::v0_8::property_name(type, part.name);
            const bool names_child = part.name == "child" || part.name == "trigger" || part.name == "content" ||
                                     part.name.ends_with("Child");
            if (part.type == Type::string && !part.is_dynamic && names_child) part.type = Type::child;
            if (part.name == "children" && part.type == Type::array) part.parts = {child("")};
            if (part.name == "action" && find_part(part, "name") != nullptr) part.type = Type::action;
            if (part.name == "fit" && part.choices.is_array()) part.choices.push("scaleDown");
            if (part.type == Type::array && !part.parts.empty()) rename_v0_8({}, part.parts[0]);
        }
        if (type == "Button" || type == "MultipleChoice") shape.parts.push_back(string("variant").literal());
    }

    const Value& document_;
    Dialect dialect_;
    std::size_t schemas_ = 0;
    std::vector<std::string_view> following_;
};

Dialect dialect_of(const Value& document) {
    const std::string version = document["protocolVersion"].text();
    const std::string text = document.json();
    if (version.starts_with('1') || version.starts_with("v1")) return Dialect::v1_0;
    if (version.ends_with("0.8") ||
        (version.empty() && (document["styles"].is_defined() || text.find("\"literalString\"") != std::string::npos))) {
        return Dialect::v0_8;
    }
    return version.empty() && text.find("/v1_0/") != std::string::npos ? Dialect::v1_0 : Dialect::v0_9;
}

/// `anyComponent` and `anyFunction` may leave out definitions that are there only to be referred to.
bool is_listed(const Value& list, std::string_view name) {
    for (const Value& entry : list["oneOf"].items()) {
        const std::string_view reference = entry["$ref"].string();
        if (reference.substr(reference.rfind('/') + 1) == name) return true;
    }
    return list["oneOf"].size() == 0;
}

}  // namespace

Result<CatalogDefinition> CatalogDefinition::from_schema(const Value& document, const Overrides& overrides,
                                                         std::vector<Diagnostic>* warnings) {
    Id id{overrides.id.empty() ? document[document["catalogId"].is_string() ? "catalogId" : "$id"].text()
                               : overrides.id};
    if (!document.is_object())
        return Error{Code::catalog_error, "A catalog is a JSON object, not " + detail::describe(document) + "."};
    if (id.text.empty()) return Error{Code::catalog_error, "The catalog has no 'catalogId'. Add one."};
    if (document["components"]["Surface"].is_defined())
        return Error{Code::catalog_error, "'Surface' is reserved, and cannot name a component."};
    if (!document["components"].is_nothing() && !document["components"].is_object()) {
        return Error{Code::catalog_error, "A catalog's 'components' is an object, with a schema for each name."};
    }
    const Dialect dialect = overrides.dialect.value_or(dialect_of(document));
    // A document that does not say which version it is for is taken for any.
    if (overrides.dialect || document["protocolVersion"].is_defined()) {
        id.first_dialect = detail::is_v1(dialect) ? Dialect::v1_0_candidate : std::min(dialect, Dialect::v0_9);
        id.last_dialect = detail::is_v1(dialect) ? Dialect::v1_0 : dialect;
        if (dialect == Dialect::v0_9) id.last_dialect = Dialect::v0_9_1;
    }
    CatalogDefinition catalog(std::vector<Id>{std::move(id)});
    SchemaReader reader(document, dialect);
    const Value& shared = document["$defs"];
    for (const auto& [name, schema] : document["components"].members()) {
        if (is_listed(shared["anyComponent"], name.string()))
            catalog.define(reader.read_component(name.string(), schema));
    }
    for (const auto& [name, schema] : document["functions"].members()) {
        if (is_listed(shared["anyFunction"], name.string()))
            reader.read_function(catalog.function(name.text()), schema);
    }
    for (const Value& schema : document["functions"].items())
        reader.read_function(catalog.function(schema["name"].text()), schema);

    for (const Value* theme : {&shared["theme"], &document["theme"], &document["styles"]}) {
        if (!theme->is_object()) continue;
        const bool is_schema = (*theme)["type"].is_string() || (*theme)["$ref"].is_string();
        catalog.set_theme(
            reader.read(is_schema ? *theme : Value::object({{"type", "object"}, {"properties", *theme}})));
    }
    if (reader.error) return *reader.error;
    for (const std::string& what : reader.unenforced) {
        if (warnings == nullptr) break;
        warnings->push_back(
            {Severity::warning, Code::catalog_error, "Messages are not checked against " + what + " in this catalog."});
    }
    return catalog;
}

}  // namespace ima2ui
