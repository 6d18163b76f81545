#pragma once

#include <ima2ui/catalog_definition.hpp>
#include <ima2ui/words.hpp>

#include <optional>

namespace ima2ui {

/// Has the catalog's `formatNumber`, `formatCurrency`, `formatDate`, `pluralize` and number fields follow a locale.
/// `tag` is BCP 47, as in "de-CH", or as POSIX writes it, "de_CH.UTF-8". Call this before `extend` or `adopt`, which
/// copy the functions. For a tag that ICU has no data for, it returns an error and changes nothing.
[[nodiscard]] std::optional<Error> localize(CatalogDefinition& catalog, std::string_view tag);
/// Sets the names of the months and the weekdays. The other words are the host's to translate.
[[nodiscard]] std::optional<Error> localize(Words& words, std::string_view tag);

}  // namespace ima2ui
