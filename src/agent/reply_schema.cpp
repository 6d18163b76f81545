// A reply as one JSON object. Servers turn a schema into a grammar and know only some keywords, so this one does
// without the `allOf`, `unevaluatedProperties` and outside references of a catalog's own schema.

#include <algorithm>
#include <cmath>

#include "protocol/definition/argument_order.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/agent/vocabulary.hpp"

namespace ima2ui::agent {
namespace {

class ReplySchema {
public:
    explicit ReplySchema(const Setup& setup) : setup_(setup), spelling_(detail::spelling_of(setup.dialect)) {}

    Value document() {
        constexpr int most_messages = 16;
        const Value id = of_type("string");
        const Value catalog_id = only(setup_.catalogs[0].id(setup_.dialect));
        const Value data = Value::object({{"surfaceId", id}, {"path", of_type("string")}, {"value", Value::object()}});
        // Statements are strings, of which a schema can say no more.
        Value entries = array_of(setup_.has_statements() ? of_type("string") : components());
        entries.set("minItems", 1);
        const Value direct_call =
            calls([&](const auto& function) { return is_called_directly(function, setup_); }, Liveness::literal);
        Value messages = array_of(any_of(
            {message("createSurface", Value::object({{"surfaceId", id}, {"catalogId", catalog_id}})),
             message("updateDataModel", data),
             message("updateComponents", Value::object({{"surfaceId", id}, {"components", entries}})),
             message("deleteSurface", Value::object({{"surfaceId", id}})),
             direct_call.is_defined() ? message("callRendererFunction",
                                                Value::object({{"functionCallId", id}, {"callFunction", direct_call}}))
                                      : Value()}));
        messages.set("maxItems", most_messages);
        Value whole = with_all(Value::object({{"messages", messages}, {"text", of_type("string")}}));
        whole.set("$defs", definitions_);
        return whole;
    }

private:
    /// What may stand in place of a literal. The arguments of a call are no calls, so nothing is recursive.
    enum class Liveness : std::uint8_t { literal, binding, call };

    static Value of_type(std::string_view type) { return Value::object({{"type", type}}); }
    static Value only(const Value& value) { return Value::object({{"enum", Value::array({value})}}); }
    static Value array_of(const Value& item) { return Value::object({{"type", "array"}, {"items", item}}); }

    /// Undefined stands for a schema that nothing fits.
    static Value any_of(const std::vector<Value>& options) {
        Value kept = Value::array();
        for (const Value& option : options) {
            if (option.is_defined()) kept.push(option);
        }
        return kept.size() > 1 ? Value::object({{"anyOf", kept}}) : kept[0];
    }

    static Value with_all(const Value& members) {
        Value required = Value::array();
        for (const auto& member : members.members()) required.push(member.key);
        return Value::object(
            {{"type", "object"}, {"properties", members}, {"required", required}, {"additionalProperties", false}});
    }

    template <typename Make>
    Value shared(const std::string& name, Make make) {
        if (!definitions_[name].is_defined()) {
            const Value schema = make();
            definitions_.set(name, schema);
        }
        return definitions_[name].is_defined() ? Value::object({{"$ref", "#/$defs/" + name}}) : Value();
    }

    Value message(std::string_view kind, const Value& body) const {
        return with_all(Value::object({{"version", only(name_of(setup_.dialect))}, {kind, with_all(body)}}));
    }

    Value components() {
        std::vector<Value> options;
        for (const auto& [definition, catalog] : offered_components(setup_)) {
            Value head = Value::object({{"id", id_schema()}, {"component", only(definition->name)}});
            if (catalog != setup_.catalogs.data())
                head.set(key_of(detail::CommonKey::catalog_id, setup_.dialect), only(catalog->id(setup_.dialect)));
            Value schema = with_members(with_all(head), definition->properties, Liveness::call);
            if (takes_checks(*definition))
                schema.edit("properties").set(key_of(detail::CommonKey::checks, setup_.dialect), checks());
            options.push_back(schema);
        }
        return options.empty() ? Value(false) : any_of(options);
    }

    Value id_schema() {
        return shared("id",
                      [] { return Value::object({{"type", "string"}, {"pattern", "^[a-zA-Z_][a-zA-Z0-9_]*$"}}); });
    }

    Value with_members(Value schema, const std::vector<Property>& members, Liveness liveness) {
        for (const Property* member : detail::positional(members, setup_.dialect)) {
            schema.edit("properties").set(member->name, value(*member, liveness));
            if (member->is_required) schema.edit("required").push(member->name);
        }
        return schema;
    }

    Value object(const Property& shape, Liveness liveness) {
        Value schema = with_members(with_all(Value::object()), shape.parts, liveness);
        schema.set("additionalProperties", shape.is_open);
        std::vector<Value> variants(std::max<std::size_t>(shape.needs_one_of.size(), 1), schema);
        for (std::size_t i = 0; i < shape.needs_one_of.size(); ++i)
            variants[i].edit("required").push(shape.needs_one_of[i]);
        return any_of(variants);
    }

    Value binding() {
        return shared("binding", [&] { return with_all(Value::object({{spelling_.path_key, of_type("string")}})); });
    }

    Value value(const Property& property, Liveness liveness) {
        Value fixed = written_out(property, std::min(liveness, Liveness::binding));
        if (!property.is_dynamic || liveness == Liveness::literal || property.type == Type::any) return fixed;
        const std::string type(detail::type_name(property.type));
        const auto live = [&] {
            if (liveness == Liveness::binding) return any_of({fixed, binding()});
            const auto fits = [&](const auto& function) { return gives(function, property.type); };
            return any_of({fixed, binding(), shared(type + "-call", [&] { return calls(fits, Liveness::binding); })});
        };
        if (fixed != of_type(type)) return live();
        return shared(type + (liveness == Liveness::binding ? "-argument" : "-value"), live);
    }

    Value written_out(const Property& property, Liveness liveness) {
        if (property.choices.is_array()) return Value::object({{"enum", property.choices}});
        Value schema = of_type(detail::type_name(property.type));
        const auto bounded = [&](const char* least, const char* most) {
            if (std::isfinite(property.minimum)) schema.set(least, property.minimum);
            if (std::isfinite(property.maximum)) schema.set(most, property.maximum);
            return schema;
        };
        std::vector<Value> options;
        switch (property.type) {
            case Type::string:
                if (!property.pattern.empty()) schema.set("pattern", property.pattern);
                bounded("minLength", "maxLength");
                for (std::string_view formats = property.format; !formats.empty();) {
                    const std::string_view format = formats.substr(0, formats.find('|'));
                    formats.remove_prefix(std::min(format.size() + 1, formats.size()));
                    options.emplace_back(schema).set("format", format);
                }
                return options.empty() ? schema : any_of(options);
            case Type::number:
            case Type::integer: return bounded("minimum", "maximum");
            case Type::boolean: return schema;
            case Type::array:
                if (!property.parts.empty()) schema.set("items", value(property.parts[0], liveness));
                return bounded("minItems", "maxItems");
            case Type::object: return object(property, liveness);
            case Type::one_of:
                for (const Property& part : property.parts) {
                    if (part.exists_in(setup_.dialect)) options.push_back(value(part, liveness));
                }
                return any_of(options);
            case Type::binding: return binding();
            case Type::child: return id_schema();
            case Type::children:
                return any_of({array_of(id_schema()),
                               with_all(Value::object({{"path", of_type("string")}, {"componentId", id_schema()}}))});
            case Type::action: return action();
            default: return Value::object();
        }
    }

    /// With `Liveness::literal` they are the agent's own, which must name their catalog.
    Value calls(const std::function<bool(const FunctionDefinition&)>& fits, Liveness arguments) {
        std::vector<Value> options;
        for (const auto& [function, catalog] : offered_functions(setup_)) {
            if (!fits(*function)) continue;
            Value members = Value::object(
                {{spelling_.call_key, only(function->name)}, {"args", object(function->parameters, arguments)}});
            if (arguments == Liveness::literal || catalog != setup_.catalogs.data())
                members.set("catalogId", only(catalog->id(setup_.dialect)));
            options.push_back(with_all(members));
        }
        return any_of(options);
    }

    Value action() {
        // A function that takes an action would lead back here.
        if (std::exchange(is_in_action_, true)) return {};
        const Value reference = shared("action", [&] {
            Value event = with_all(Value::object({{"name", of_type("string")}}));
            event.edit("properties")
                .set("context", Value::object({{"type", "object"}, {"additionalProperties", true}}));
            const Value call = calls(serves_as_action, Liveness::binding);
            return any_of({with_all(Value::object({{"event", event}})),
                           call.is_defined() ? with_all(Value::object({{"functionCall", call}})) : Value()});
        });
        is_in_action_ = false;
        return reference;
    }

    Value checks() {
        return shared("checks", [&] {
            const Value condition = any_of({calls(serves_as_check, Liveness::binding), binding()});
            return array_of(with_all(Value::object({{"condition", condition}, {"message", of_type("string")}})));
        });
    }

    const Setup& setup_;
    detail::Spelling spelling_;
    Value definitions_;
    bool is_in_action_ = false;
};

}  // namespace

Value Processor::reply_schema() const { return ReplySchema(*setup_).document(); }

}  // namespace ima2ui::agent
