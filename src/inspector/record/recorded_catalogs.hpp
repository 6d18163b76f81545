#pragma once

// A recording carries the definitions of its host's catalogs, so that whoever opens it needs no other file.

#include <ima2ui/catalog_definition.hpp>

#include <span>

namespace ima2ui::inspector {

/// The note `{"ima2ui": "catalogs", …}`, with the catalogs that `text` names. Undefined if there are none.
Value catalogs_note(std::span<const CatalogDefinition> catalogs, std::optional<std::string_view> text = std::nullopt);

/// Where `known` has the same component or function, it keeps its widget or its body. The host's own functions give
/// nothing, since their code is not there.
Result<std::vector<CatalogDefinition>> catalogs_in(const Value& note, std::span<const CatalogDefinition> known);

}  // namespace ima2ui::inspector
