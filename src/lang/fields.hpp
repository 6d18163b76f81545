#pragma once

// The fields of forms: where their values are kept, and what their rules ask.

#include "src/lang/components.hpp"

namespace ima2ui::lang {

/// It has `name`, `value` and `rules`.
bool is_field(const ComponentDefinition& definition);

/// Its `value`: the state that it is given, or else /form/name in the data model. Until that holds something, its
/// default.
detail::Computed field_value(const Site& site);
/// The condition of a check, with the message of the first rule that fails.
detail::Computed field_check(const Site& site);

}  // namespace ima2ui::lang
