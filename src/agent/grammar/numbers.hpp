#pragma once

#include <ima2ui/property.hpp>

#include "src/agent/grammar/gbnf.hpp"

namespace ima2ui::agent::gbnf {

/// The numbers within a property's range, with no exponent. For an integer they are whole.
Expr numbers_for(const Property& property, Rules& rules);

}  // namespace ima2ui::agent::gbnf
