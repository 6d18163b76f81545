#pragma once

// Express and OpenUI Lang both write `root = Card(…)`. What else they write tells them apart.

#include <ima2ui/agent.hpp>

namespace ima2ui::app {

/// The format that alone could have written a line, if there is one. Each list has the catalogs of its format.
std::optional<agent::Format> notation_of(std::string_view line, const std::vector<CatalogDefinition>& express,
                                         const std::vector<CatalogDefinition>& openui);

}  // namespace ima2ui::app
