#pragma once

#include <string_view>

namespace ima2ui::detail::v0_8 {

/// Today's names for a component of v0.8 and for one of its properties.
std::string_view component_name(std::string_view old_type);
std::string_view property_name(std::string_view old_type, std::string_view old_property);
/// And the other way.
std::string_view old_component_name(std::string_view type);
std::string_view old_property_name(std::string_view old_type, std::string_view property);

}  // namespace ima2ui::detail::v0_8
