#pragma once

// What depends on how a Value is stored, for the library's own use.

#include <ima2ui/value.hpp>

#include <compare>
#include <optional>
#include <vector>

namespace ima2ui::detail {

/// Exact, also for integers that round to one double. What is no number counts as 0.
std::partial_ordering compare_numbers(const Value& left, const Value& right);

/// Drops a value. If nothing else refers to its top block, its parts go to `pieces` and are not freed yet.
void dismantle(Value value, std::vector<Value>& pieces);

/// At least the keys whose members are not the `same` in two objects. Where one is a changed copy of the other, the
/// cost follows the change and not the size.
std::vector<Value> changed_keys(const Value& before, const Value& after);
/// The same, but it gives up once it has met more than `most` differences.
std::optional<std::vector<Value>> few_changed_keys(const Value& before, const Value& after, std::size_t most);
/// The same for the indices of two arrays, in order, with those that only the longer has.
std::optional<std::vector<std::size_t>> few_changed_items(const Value& before, const Value& after, std::size_t most);

}  // namespace ima2ui::detail
