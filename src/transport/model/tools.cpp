#include "src/transport/model/tools.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/base/json_writer.hpp"
#include "protocol/base/report.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"

namespace ima2ui::transport {
namespace {

/// A catalog's own schema admits bindings, and refers to other documents for them. A tool takes plain values.
Value plain_schema(const Property& property) {
    Value schema = Value::object({{"description", detail::unless_empty(property.description)},
                                  {"enum", property.choices},
                                  {"default", property.default_value},
                                  {"pattern", detail::unless_empty(property.pattern)}});
    const auto add_bounds = [&](const char* low, const char* high) {
        if (std::isfinite(property.minimum)) schema.set(low, property.minimum);
        if (std::isfinite(property.maximum)) schema.set(high, property.maximum);
    };
    switch (property.type) {
        case Type::string: add_bounds("minLength", "maxLength"); break;
        case Type::number:
        case Type::integer: add_bounds("minimum", "maximum"); break;
        case Type::boolean: break;
        case Type::array:
            add_bounds("minItems", "maxItems");
            schema.set("items", property.parts.empty() ? Value::object() : plain_schema(property.parts[0]));
            break;
        case Type::object:
            schema.set("properties", Value::object());
            for (const Property& part : property.parts) {
                schema.edit("properties").set(part.name, plain_schema(part));
                if (part.is_required) schema.edit("required").push(part.name);
            }
            break;
        case Type::one_of:
            for (const Property& part : property.parts) schema.edit("anyOf").push(plain_schema(part));
            return schema;
        default: return schema;
    }
    schema.set("type", detail::type_name(property.type));
    return schema;
}

/// Servers take up to 64 of these characters.
std::string tool_name(std::string name) {
    for (char& c : name) c = detail::is_letter(c) || detail::is_digit(c) || c == '-' ? c : '_';
    return name.substr(0, 60);
}

}  // namespace

ModelTools::ModelTools(const std::vector<CatalogDefinition>& catalogs) {
    for (const CatalogDefinition& catalog : catalogs) {
        // In 1.0 an argument with a member "path" is no binding.
        const bool has_newest =
            std::ranges::count(catalog.ids(), Dialect::v1_0, &CatalogDefinition::Id::last_dialect) > 0;
        const Dialect dialect = has_newest ? Dialect::v1_0 : Dialect::v1_0_candidate;
        for (const auto& function : catalog.functions()) {
            if (function->allowed_callers == Callers::renderer_only || function->requires_user_activation) continue;
            std::string name = tool_name(function->name);
            for (int twin = 2; targets_.contains(name); ++twin)
                name = tool_name(function->name) + "_" + std::to_string(twin);
            targets_[name] = {function->name, catalog.id(dialect), dialect};
            const std::string note = function->requires_approval ? " The user is asked to allow each call." : "";
            const Value described = Value::object({{"name", name},
                                                   {"description", function->description + note},
                                                   {"parameters", plain_schema(function->parameters)}});
            list_.push(Value::object({{"type", "function"}, {"function", described}}));
        }
    }
}

Result<Value> ModelTools::message_for(const std::string& call_id, const std::string& tool,
                                      std::string_view arguments) const {
    const auto target = targets_.find(tool);
    if (target == targets_.end()) {
        const auto name_of_tool = [](const auto& entry) -> const std::string& { return entry.first; };
        return Error{Code::unknown_function, "There is no tool " + detail::quote(tool) + "." +
                                                 detail::did_you_mean(tool, targets_, name_of_tool)};
    }
    const Result<Value> given =
        detail::trimmed(arguments).empty() ? Value::object() : detail::parse_exact_json(arguments);
    if (!given) return Error{Code::invalid_function_call, "The arguments cannot be read. " + given.error().message};
    if (!given->is_object() && !given->is_null())
        return Error{Code::invalid_function_call, "The arguments must be a JSON object."};
    // Models write null for what they leave out.
    Value args = Value::object();
    for (const auto& [key, member] : given->members()) args.set(key, member.is_null() ? Value() : member);
    const auto& [function, catalog_id, dialect] = target->second;
    const Value call =
        Value::object({{detail::spelling_of(dialect).call_key, function}, {"catalogId", catalog_id}, {"args", args}});
    return Value::object(
        {{"version", name_of(dialect)},
         {"callRendererFunction", Value::object({{"functionCallId", call_id}, {"callFunction", call}})}});
}

}  // namespace ima2ui::transport
