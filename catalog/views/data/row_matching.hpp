#pragma once

#include <ima2ui/value.hpp>

#include <optional>
#include <vector>

namespace ima2ui::views {

/// For each row of `before`, where it is in `after`. Linear in their size.
///
/// Actions act on what is selected, so unlike view state this never guesses: a row that cannot be told from the others
/// counts as gone. A row is known by being equal, else by having the same texts, else by its name or first text. If no
/// row has moved, one that was edited in its place is still the same.
std::vector<std::optional<std::size_t>> match_rows(const Value& before, const Value& after);

}  // namespace ima2ui::views
