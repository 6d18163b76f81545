#include "renderer/layout/row_lines.hpp"

#include <algorithm>

#include "renderer/layout/measure.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {
namespace {

float tightest(const Widths& widths) { return widths.min - widths.give; }

void set_least(Widths& slot, float least, float tight) {
    slot.min = least;
    slot.give = least - tight;
    slot.natural = std::max(slot.natural, least);
}

Widths slot_of(Instance& child) {
    Widths slot = widths(child);
    const Widths& column = child.column;
    if (column.natural > 0) {
        slot.natural = column.natural;
        slot.fills = slot.fills || column.fills;
        set_least(slot, column.min, tightest(column));
    } else {
        set_least(slot, std::max(slot.min, column.min), std::max(tightest(slot), tightest(column)));
    }
    return slot;
}

/// Children of one weight get one least width. A long path is broken, and does not set it for all.
void even_out(Group& row) {
    const float em = row.owner.view.theme.em;
    float weight = 0;
    std::size_t count = 0;
    float least = 0;
    float tight = 0;
    for (const auto& child : row.children) {
        if (child->weight <= 0) continue;
        if (count++ > 0 && child->weight != weight) return;
        weight = child->weight;
        const float most = child->widget->is_text() && child->slot.min > 8 * em ? 4 * em : child->slot.min;
        least = std::max(least, std::min(child->slot.min, most));
        tight = std::max(tight, std::min(tightest(child->slot), most));
    }
    for (const auto& child : row.children) {
        if (count > 1 && child->weight > 0 && !child->slot.is_absent) set_least(child->slot, least, tight);
    }
}

bool stays_with_next(const Group& row, std::size_t index) {
    if (index + 1 >= row.children.size()) return false;
    const bool is_next_small = is_small(*row.children[index + 1]);
    return is_small(*row.children[index]) ? !is_next_small : is_next_small && index + 2 == row.children.size();
}

/// In a long list, a cell that was not measured for its column takes what it must. Its row still wraps as the others
/// do.
void make_room_for_words(Instance& cell) {
    const float needed = tightest(cell.widths);
    if (cell.column.natural > 0 && cell.weight <= 0 && needed > tightest(cell.slot))
        set_least(cell.slot, std::max(cell.slot.min, needed), needed);
}

}  // namespace

bool is_small(const Instance& child) {
    return child.slot.natural <= 2.6F * child.view.theme.em && child.weight <= 0 && !child.slot.fills;
}

bool has_equal_slots(const Group& row) {
    return std::ranges::all_of(row.children, [&](const auto& child) {
        return child->weight > 0 && child->weight == row.children.front()->weight;
    });
}

void break_lines(Group& row, float width, float gap) {
    for (const auto& child : row.children) child->slot = slot_of(*child);
    even_out(row);
    const auto taken_by = [&](const Instance& child) {
        const bool is_kept_whole = row.flex.wraps_early && !child.slot.shares;
        return child.slot.is_absent ? 0 : gap + (is_kept_whole ? child.slot.natural : child.slot.min);
    };
    float squeezed = -gap;
    for (const auto& child : row.children) squeezed += taken_by(*child) - (row.flex.wraps_early ? 0 : child->slot.give);
    const bool wraps = !row.flex.scrolls && squeezed > width;

    row.is_wrapped_table_row = false;
    float used = -gap;
    for (std::size_t first = 0, end = 0; first < row.children.size(); first = end) {
        float added = 0;
        do {
            row.children[end]->starts_line = false;
            added += taken_by(*row.children[end]);
        } while (stays_with_next(row, end++));
        const bool breaks = wraps && first > 0 && added > 0 && used + added > width;
        row.children[first]->starts_line = first == 0 || breaks;
        used = breaks ? added - gap : used + added;
        if (breaks && row.children[first]->column.min > 0) row.is_wrapped_table_row = true;
    }
    for (const auto& child : row.children) make_room_for_words(*child);
}

}  // namespace ima2ui::detail
