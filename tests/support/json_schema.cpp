#include "tests/support/json_schema.hpp"

#include <cmath>

#include "protocol/base/date_time.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/compile/constraints.hpp"
#include "tests/support/files.hpp"

namespace ima2ui::test {
namespace {

bool matches(std::string_view pattern, std::string_view text) {
    const Result<bool> found = detail::match_regex(pattern, text, {});
    return found && *found;
}

bool is_of_type(const Value& instance, const Value& type) {
    constexpr std::array names{"", "null", "boolean", "number", "string", "array", "object"};
    if (type == "integer") return instance.is_number() && std::floor(instance.number()) == instance.number();
    return type == names.at(static_cast<std::size_t>(instance.kind()));
}

std::size_t count_in(const Value& array, const Value& wanted) {
    std::size_t count = 0;
    for (const Value& item : array.items()) count += item == wanted ? 1 : 0;
    return count;
}

bool keywords_hold(const Value& schema, const Value& instance) {
    const auto size = static_cast<double>(instance.size());
    if (schema["type"].is_string() && !is_of_type(instance, schema["type"])) return false;
    if (schema["const"].is_defined() && schema["const"] != instance) return false;
    if (schema["enum"].is_defined() && count_in(schema["enum"], instance) == 0) return false;
    if (instance.is_number() && instance.number() < schema["minimum"].number(instance.number())) return false;
    if (instance.is_array() && size < schema["minItems"].number()) return false;
    if (instance.is_object() &&
        (size < schema["minProperties"].number() || size > schema["maxProperties"].number(size)))
        return false;
    for (const Value& item : instance.items()) {
        if (schema["uniqueItems"].boolean() && count_in(instance, item) > 1) return false;
    }
    for (const Value& name : schema["required"].items()) {
        if (instance.is_object() && !instance[name.string()].is_defined()) return false;
    }
    return !instance.is_string() || (matches(schema["pattern"].string(), instance.string()) &&
                                     detail::has_format(instance.string(), schema["format"].string()));
}

void merge_into(Value& merged, const Value& part) {
    for (const auto& [key, value] : part.members()) {
        if (key == "properties") {
            for (const auto& [name, member] : value.members()) merged.edit("properties").set(name, member);
        } else if (key == "required") {
            for (const Value& name : value.items()) merged.edit("required").push(name);
        } else {
            merged.set(key, value);
        }
    }
}

}  // namespace

Schemas::Schemas(std::string_view folder) {
    for (const auto& entry : std::filesystem::directory_iterator(shared_path(folder))) {
        if (entry.is_regular_file()) documents[entry.path().filename().string()] = json(read_file(entry.path()));
    }
    // The meta-schema, which is not at hand, takes any object.
    documents["schema"] = Value::object({{"type", "object"}});
}

bool Schemas::accepts(std::string_view file, const Value& instance) const {
    const Value& document = documents.at(std::string(file));
    return holds_alone(document, document, instance);
}

Schemas::Target Schemas::resolve(std::string_view reference, const Value& document) const {
    const std::size_t hash = std::min(reference.find('#'), reference.size());
    const std::string_view address = reference.substr(0, hash);
    const Value& owner = address.empty() ? document : documents.at(std::string(address.substr(address.rfind('/') + 1)));
    return {detail::read(owner, detail::Pointer(reference.substr(std::min(hash + 1, reference.size())))), owner};
}

bool Schemas::holds_alone(const Value& schema, const Value& document, const Value& instance) const {
    Value seen;
    return holds(schema, document, instance, seen);
}

bool Schemas::holds(const Value& schema, const Value& document, const Value& instance, Value& seen) const {
    if (!schema.is_object()) return schema.boolean(true);
    Value own;
    if (!keywords_hold(schema, instance) || !members_hold(schema, document, instance, own) ||
        !combinations_hold(schema, document, instance, own)) {
        return false;
    }
    bool contains = !schema["contains"].is_defined() || !instance.is_array();
    for (const Value& item : instance.items()) {
        if (!holds_alone(schema["items"], document, item)) return false;
        contains = contains || holds_alone(schema["contains"], document, item);
    }
    for (const auto& [key, member] : instance.members()) {
        if (!own[key.string()].is_defined() && !holds_alone(schema["unevaluatedProperties"], document, member))
            return false;
    }
    for (const auto& [key, member] : own.members()) seen.set(key, true);
    return contains;
}

bool Schemas::combinations_hold(const Value& schema, const Value& document, const Value& instance, Value& seen) const {
    const auto holding = [&](std::string_view keyword) {
        std::size_t count = 0;
        for (const Value& part : schema[keyword].items()) count += holds(part, document, instance, seen) ? 1 : 0;
        return count;
    };
    if (schema["$ref"].is_string()) {
        const Target target = resolve(schema["$ref"].string(), document);
        if (!target.schema.is_defined() || !holds(target.schema, target.document, instance, seen)) return false;
    }
    if (schema["not"].is_defined() && holds_alone(schema["not"], document, instance)) return false;
    if (schema["if"].is_defined() &&
        !holds(schema[holds_alone(schema["if"], document, instance) ? "then" : "else"], document, instance, seen)) {
        return false;
    }
    return holding("allOf") == schema["allOf"].size() && (!schema["anyOf"].is_defined() || holding("anyOf") > 0) &&
           (!schema["oneOf"].is_defined() || holding("oneOf") == 1);
}

bool Schemas::members_hold(const Value& schema, const Value& document, const Value& instance, Value& seen) const {
    for (const auto& [key, member] : instance.members()) {
        const Value* own = &schema["properties"][key.string()];
        for (const auto& [pattern, patterned] : schema["patternProperties"].members()) {
            if (matches(pattern.string(), key.string())) own = &patterned;
        }
        if (!own->is_defined()) own = &schema["additionalProperties"];
        if (!holds_alone(*own, document, member) || !holds_alone(schema["propertyNames"], document, key)) return false;
        if (own->is_defined()) seen.set(key, true);
    }
    return true;
}

Value Schemas::flattened(const Value& schema, const Value& document, bool with_common_types) const {
    Value result = schema;
    for (std::size_t i = 0; schema.is_array() && i < schema.size(); ++i)
        result.edit(i) = flattened(schema[i], document, with_common_types);
    if (!schema.is_object()) return result;

    result = Value::object();
    if (const std::string_view reference = schema["$ref"].string(); !reference.empty()) {
        const std::string_view name = reference.substr(reference.rfind('/') + 1);
        const bool is_base = name == "ComponentCommon" || name == "Checkable";
        const bool is_recursive = name.starts_with("Dynamic") || name == "CheckRule";
        if (reference.starts_with("#/components") || is_recursive ||
            (!reference.starts_with('#') && !is_base && !with_common_types)) {
            result.set("$ref", name);
        } else {
            const Target target = resolve(reference, document);
            result = flattened(target.schema, target.document, with_common_types);
        }
    }
    for (const Value& part : schema["allOf"].items()) merge_into(result, flattened(part, document, with_common_types));
    for (const auto& [key, value] : schema.members()) {
        if (key == "$ref" || key == "allOf" || (key == "description" && value.is_string())) continue;
        merge_into(result, Value::object({{key, flattened(value, document, with_common_types)}}));
    }
    return result;
}

}  // namespace ima2ui::test
