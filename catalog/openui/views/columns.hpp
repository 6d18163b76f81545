#pragma once

// What Table and EditableTable share.

#include <cmath>

#include "catalog/openui/views/common.hpp"
#include "catalog/views/data/table_view.hpp"

namespace ima2ui::openui {

constexpr std::size_t most_columns = 64;
/// A table with more scrolls.
constexpr std::size_t most_rows_shown = 12;
/// The least height of a row, in em.
constexpr float row_spacing = 1.9F;

/// On a light ground a table is white, as the Cards around it are.
inline void paint_table_ground(const Theme& theme, const Rect& rect) {
    if (!is_dark(theme)) fill(rect, theme.card, theme.control_rounding);
}

/// Finds the fewest decimals that show each number of a column exactly, so that their points line up.
class Decimals {
public:
    void add(const Value& cell) {
        const double number = cell.number();
        while (count_ <= most && std::abs(std::remainder(number * power_, 1)) > std::abs(number * power_) * 1e-14) {
            ++count_;
            power_ *= 10;
        }
    }

    /// Nothing where that would take too many.
    std::optional<int> count() const { return count_ <= most ? std::optional(count_) : std::nullopt; }

private:
    static constexpr int most = 4;
    int count_ = 0;
    double power_ = 1;
};

}  // namespace ima2ui::openui
