#pragma once

// A Card's second argument is `variant` in OpenUI's standard library, and `sources` in its chat library. Here a list
// is the one, and anything else the other.

#include "src/lang/components.hpp"

namespace ima2ui::lang {

/// For a call whose arguments are not yet in order: names the second if it is written as a list.
void name_sources(Term& call, const ComponentDefinition& definition);
/// The value of a Card's `sources` or `variant`, if that takes evaluating. Nothing for any other property.
std::optional<detail::Computed> card_argument(const Site& site, const Property& property);

}  // namespace ima2ui::lang
