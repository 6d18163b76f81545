#include "protocol/framing/express/signature.hpp"

#include <algorithm>

#include "protocol/definition/property_types.hpp"

namespace ima2ui::detail::express {
namespace {

const Property* alternative(const Property* property, Type type) {
    if (property == nullptr || property->type == type) return property;
    if (property->type != Type::one_of) return nullptr;
    const auto found = std::ranges::find(property->parts, type, &Property::type);
    return found != property->parts.end() ? &*found : nullptr;
}

}  // namespace

const Property* property_of(const ComponentDefinition& component, std::string_view name, Dialect dialect) {
    static const std::vector<Property> implied{child("child"), children("children"), action("action"), checks()};
    const Property* own = find_property(component.properties, name, dialect);
    return own != nullptr || !component.is_open ? own : find_property(implied, name, dialect);
}

const Property* item_of(const Property* list) {
    static const Property one_child = child("child");
    if (takes(list, Type::children)) return &one_child;
    const Property* array = alternative(list, Type::array);
    return array != nullptr && !array->parts.empty() ? array->parts.data() : nullptr;
}

const Property* member_of(const Property* map, std::string_view key, Dialect dialect) {
    const Property* object = alternative(map, Type::object);
    return object != nullptr ? find_property(object->parts, key, dialect) : nullptr;
}

bool takes(const Property* property, Type type) { return alternative(property, type) != nullptr; }

std::optional<std::size_t> place_of(std::string_view name, std::span<const Property* const> order) {
    const auto found = std::ranges::find(order, name, &Property::name);
    return found != order.end() ? std::optional(static_cast<std::size_t>(found - order.begin())) : std::nullopt;
}

std::string_view default_message(std::string_view function) {
    return function == "required" ? "This is required." : "This is not valid.";
}

const std::vector<Property>& index_parameters() {
    static const std::vector<Property> parameters{number("offset")};
    return parameters;
}

}  // namespace ima2ui::detail::express
