#include "tests/safety/examples.hpp"

namespace ima2ui::test {
namespace {

struct Filler {
    std::string_view text;
    /// It is named once, or else a chain would double at each link.
    std::string_view child;

    Value members(const std::vector<Property>& properties, Value object) {
        for (const Property& property : properties) {
            if (property.exists_in(Dialect::v0_9)) object.set(property.name, value(property));
        }
        return object;
    }

    Value value(const Property& property) {
        if (property.choices.size() > 0) return property.is_required ? property.choices[0] : Value();
        switch (property.type) {
            case Type::any:
            case Type::string: return property.pattern.empty() && property.name != "validationRegexp" ? text : Value();
            case Type::number:
            case Type::integer: return property.is_required ? Value(1) : Value();
            case Type::boolean: return true;
            case Type::array: return Value::array({property.parts.empty() ? text : value(property.parts[0])});
            case Type::object:
                return members(property.parts, Value::object({{text, property.is_open ? text : Value()}}));
            case Type::one_of: return value(property.parts.at(0));
            case Type::child: return property.name == "trigger" ? "other" : std::exchange(child, "other");
            case Type::children: return Value::array({std::exchange(child, "other")});
            case Type::action: return Value::object({{"event", Value::object({{"name", text}})}});
            case Type::checks: return Value::array({Value::object({{"condition", true}, {"message", text}})});
            default: return {};
        }
    }
};

}  // namespace

Value example_of(const ComponentDefinition& definition, std::string_view id, std::string_view text,
                 std::string_view child) {
    Value component =
        Filler{text, child}.members(definition.properties, Value::object({{"component", definition.name}}));
    // Last, since some of OpenUI's components have a property of this name.
    component.set("id", id);
    return component;
}

}  // namespace ima2ui::test
