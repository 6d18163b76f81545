#pragma once

// What depends on how a Value is stored, for the library's own use.

#include <ima2ui/value.hpp>

#include <optional>
#include <vector>

namespace ima2ui::detail {

/// Drops a value. If nothing else refers to its top block, its parts go to `pieces` and are not freed yet.
void dismantle(Value value, std::vector<Value>& pieces);

/// At least the keys whose members are not the `same` in two objects. Where one is a changed copy of the other, the
/// cost follows the change and not the size.
std::vector<Value> changed_keys(const Value& before, const Value& after);
/// The same, but it gives up once it has met more than `most` differences.
std::optional<std::vector<Value>> few_changed_keys(const Value& before, const Value& after, std::size_t most);

}  // namespace ima2ui::detail
