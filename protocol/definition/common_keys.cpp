#include "protocol/definition/common_keys.hpp"

#include "protocol/definition/property_types.hpp"

namespace ima2ui::detail {

std::optional<CommonKey> common_key(std::string_view key, const ComponentDefinition* definition, Dialect dialect) {
    for (const CommonKey common :
         {CommonKey::catalog_id, CommonKey::accessibility, CommonKey::checks, CommonKey::metadata}) {
        const std::string_view reserved = key_of(common, Dialect::v1_0);
        if (key == reserved) return common;
        if (key != reserved.substr(1)) continue;
        if (definition == nullptr || common == CommonKey::accessibility) return common;
        const Property* own = find_property(definition->properties, key, dialect);
        // Before 1.0 a component has no catalog and no metadata, so to an open one those are any two names.
        const bool is_own = own != nullptr ? own->type != Type::checks
                                           : definition->is_open && !is_v1(dialect) && common != CommonKey::checks;
        if (!is_own) return common;
    }
    return std::nullopt;
}

std::string_view catalog_key(const Value& component, const CatalogDefinition* surface_catalog, Dialect dialect) {
    const std::string_view key = key_in(component, CommonKey::catalog_id);
    if (!component[key].is_string()) return {};
    const ComponentDefinition* definition =
        surface_catalog != nullptr ? surface_catalog->find_component(component["component"].string()) : nullptr;
    return common_key(key, definition, dialect) ? key : std::string_view();
}

}  // namespace ima2ui::detail
