#include "protocol/definition/argument_order.hpp"

namespace ima2ui::detail {

std::vector<const Property*> positional(const std::vector<Property>& properties, Dialect dialect) {
    std::vector<const Property*> order;
    order.reserve(properties.size());
    const Property* weight = nullptr;
    for (const Property& property : properties) {
        if (!property.exists_in(dialect) || property.type == Type::checks) continue;
        if (property.name == "weight" && !property.is_required) {
            weight = &property;
        } else {
            order.push_back(&property);
        }
    }
    if (weight != nullptr) order.push_back(weight);
    return order;
}

}  // namespace ima2ui::detail
