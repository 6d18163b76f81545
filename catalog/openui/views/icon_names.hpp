#pragma once

#include <ima2ui/node.hpp>

namespace ima2ui::openui {

/// Our drawing for a Lucide name: the same symbol, or that of one of its words, or that of the category. Empty if
/// there is none.
std::string_view drawing_for(std::string_view name, std::string_view category = {});

/// For `IconShape::set_name`, from an Icon. A name that has no drawing is reported, and gives the fallback.
std::string_view drawing_of(Node icon);
/// The same for a property that holds an Icon, or only its name. Empty if it holds neither.
std::string_view drawing_in(Node& node, std::string_view property);

}  // namespace ima2ui::openui
