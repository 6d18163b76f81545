#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui::test {

/// A component with `text` wherever it takes a text and `child` wherever it takes a child. What can be open, is.
Value example_of(const ComponentDefinition& definition, std::string_view id, std::string_view text,
                 std::string_view child);

}  // namespace ima2ui::test
