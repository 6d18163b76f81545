#pragma once

#include "protocol/compile/component.hpp"

namespace ima2ui::detail {

/// The value of a property with which it makes a field obscured. Null if it has no say in that.
const char* obscuring_word(const Value& property);
/// The property that holds a field's text, or null.
const Prop* value_prop(const Component& component);
/// By a component as it was sent.
bool is_written_as_obscured(const Value& source);
/// It is obscured, or a Formula computes whether it is.
bool may_be_obscured(const Component& component);

}  // namespace ima2ui::detail
