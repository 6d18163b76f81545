#include <ima2ui/property.hpp>

namespace ima2ui {
namespace {

template <typename Field>
Property with(Property property, Field Property::* field, Field value) {
    property.*field = std::move(value);
    return property;
}

Property make_literal(std::string name, Type type, std::vector<Property> parts = {}) {
    return {.name = std::move(name), .type = type, .parts = std::move(parts)};
}

Property make_dynamic(std::string name, Type type, std::vector<Property> parts = {}) {
    return with(make_literal(std::move(name), type, std::move(parts)), &Property::is_dynamic, true);
}

}  // namespace

Property Property::required() const { return with(*this, &Property::is_required, true); }
Property Property::literal() const { return with(*this, &Property::is_dynamic, false); }
Property Property::describe(std::string text) const { return with(*this, &Property::description, std::move(text)); }
Property Property::defaults_to(Value value) const { return with(*this, &Property::default_value, std::move(value)); }
Property Property::since(Dialect dialect) const { return with(*this, &Property::first_dialect, dialect); }
Property Property::until(Dialect dialect) const { return with(*this, &Property::last_dialect, dialect); }
Property Property::range(double low, double high) const {
    return with(with(*this, &Property::minimum, low), &Property::maximum, high);
}

Property string(std::string name) { return make_dynamic(std::move(name), Type::string); }
Property number(std::string name) { return make_dynamic(std::move(name), Type::number); }
Property boolean(std::string name) { return make_dynamic(std::move(name), Type::boolean); }
Property string_list(std::string name) { return make_dynamic(std::move(name), Type::array, {string("").literal()}); }
Property any(std::string name) { return make_dynamic(std::move(name), Type::any); }

Property integer(std::string name) { return make_literal(std::move(name), Type::integer); }
Property choice(std::string name, std::initializer_list<Value> choices) {
    return with(make_literal(std::move(name), Type::string), &Property::choices, Value::array(choices));
}
Property list(std::string name, Property item) { return make_literal(std::move(name), Type::array, {std::move(item)}); }
Property record(std::string name, std::vector<Property> members) {
    return make_literal(std::move(name), Type::object, std::move(members));
}
Property one_of(std::string name, std::vector<Property> alternatives) {
    return make_literal(std::move(name), Type::one_of, std::move(alternatives));
}

Property child(std::string name) { return make_literal(std::move(name), Type::child); }
Property children(std::string name) { return make_literal(std::move(name), Type::children); }
Property action(std::string name) { return make_literal(std::move(name), Type::action); }
Property checks() { return make_literal("checks", Type::checks); }

}  // namespace ima2ui
