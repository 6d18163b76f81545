#include "renderer/layout/table_columns.hpp"

#include <algorithm>

#include "renderer/layout/measure.hpp"

namespace ima2ui::detail {
namespace {

using ColumnWidths = std::vector<Widths>;

/// Bounds the comparing of rows, for a column of many that are all unlike.
constexpr std::size_t most_tables = 8;

/// The group of a Row, a Column or a List that has all of its children.
Group* only_group(const Instance& instance) {
    Group* group = instance.groups.size() == 1 ? instance.groups.front().get() : nullptr;
    return group != nullptr && !group->rows && !group->is_split && instance.component->slots.front().name == "children"
               ? group
               : nullptr;
}

/// Null unless it is a Row of fixed cells.
Group* cells_of(Instance& row) {
    widths(row);
    Group* group = only_group(row);
    const bool is_row = group != nullptr && group->flex.axis == Axis::horizontal && !group->flex.scrolls;
    return is_row && !group->set.is_template() ? group : nullptr;
}

float weight_of(const std::unique_ptr<Instance>& cell) { return cell->weight; }

bool is_weighted(const Group& row) {
    return std::ranges::all_of(row.children, [](const auto& cell) { return cell->weight > 0; });
}

void widen(ColumnWidths& columns, const Group& row) {
    columns.resize(std::max(columns.size(), row.children.size()));
    for (std::size_t i = 0; i < row.children.size(); ++i) {
        const Widths& own = widths(*row.children[i]);
        Widths& shared = columns[i];
        const float tightest = std::max(shared.min - shared.give, own.min - own.give);
        shared.min = std::max(shared.min, own.min);
        shared.natural = std::max(shared.natural, own.natural);
        shared.give = shared.min - tightest;
    }
}

/// Cells past the last column are left to themselves. True if anything has changed.
bool set_columns(Group& row, const ColumnWidths& columns, const Group& table) {
    bool has_changed = false;
    for (std::size_t i = 0; i < row.children.size(); ++i) {
        const Widths column = i < columns.size() ? columns[i] : Widths();
        has_changed = std::exchange(row.children[i]->column, column) != column || has_changed;
    }
    for (Group* group = &row; has_changed && group != &table; group = group->owner.group) {
        group->measured_width = group->owner.measured_width = -1;
        group->owner.is_arranged = false;
    }
    return has_changed;
}

/// These have natural widths too, which count toward that of the Row.
void set_template_columns(Group& row, const ColumnWidths& columns) {
    if (!set_columns(row, columns, *row.owner.group)) return;
    row.owner.has_widths = false;
    widths(row.owner);
}

void line_up_template(Group& column) {
    ColumnWidths columns;
    for (const auto& child : column.children) {
        if (const Group* row = cells_of(*child)) widen(columns, *row);
    }
    for (const auto& child : column.children) {
        if (Group* row = cells_of(*child); row != nullptr && !is_weighted(*row)) set_template_columns(*row, columns);
    }
    column.holds_table = !columns.empty();
}

void find_weighted_rows(const Group& column, std::vector<Group*>& rows) {
    for (const auto& child : column.children) {
        Group* group = only_group(*child);
        if (group == nullptr || group->children.empty()) continue;
        if (group->flex.axis == Axis::vertical) {
            if (group->holds_table) find_weighted_rows(*group, rows);
        } else if (is_weighted(*group)) {
            rows.push_back(group);
        } else if (!column.set.is_template() || group->set.is_template()) {
            // It may have had weights before.
            set_template_columns(*group, {});
        }
    }
}

void line_up_weighted(Group& column) {
    std::vector<Group*> rows;
    find_weighted_rows(column, rows);
    column.holds_table = column.holds_table || !rows.empty();
    for (std::size_t tables = 0; !rows.empty(); ++tables) {
        const Group* first = rows.back();
        const auto is_unlike = [&](const Group* row) {
            return !std::ranges::equal(row->children, first->children, {}, weight_of, weight_of);
        };
        const auto alike = tables >= most_tables ? std::ranges::subrange(rows.end() - 1, rows.end())
                                                 : std::ranges::partition(rows, is_unlike);
        ColumnWidths columns;
        for (const Group* row : alike) widen(columns, *row);
        for (Widths& shared : columns) shared.natural = 0;
        if (alike.size() == 1) columns.clear();
        for (Group* row : alike) {
            const bool was_template_row = row->children.front()->column.natural > 0;
            if (was_template_row) set_template_columns(*row, {});
            set_columns(*row, columns, column);
        }
        rows.erase(alike.begin(), alike.end());
    }
}

/// The rows that were not measured may need more, so the widest column of text takes the room that is left.
void leave_room_for_others(ColumnWidths& columns, const Group& row) {
    Widths* widest = nullptr;
    for (std::size_t i = 0; i < row.children.size(); ++i) {
        const Instance& cell = *row.children[i];
        if (cell.widths.fills) return;
        if (!cell.has_controls && (widest == nullptr || columns[i].natural > widest->natural)) widest = &columns[i];
    }
    if (widest != nullptr) widest->fills = true;
}

}  // namespace

void line_up_columns(Group& column) {
    column.holds_table = false;
    if (column.set.is_template()) line_up_template(column);
    line_up_weighted(column);
}

bool measure_columns(Group& list) {
    ColumnWidths columns;
    const Group* first = list.set.is_template() && !list.children.empty() ? cells_of(*list.children.front()) : nullptr;
    if (first != nullptr) {
        // It often has the longest number.
        realize(list, list.set.size() - 1);
        for (const auto& child : list.children) {
            if (const Group* row = cells_of(*child)) widen(columns, *row);
        }
        leave_room_for_others(columns, *first);
    }
    list.holds_table = !columns.empty();
    if (std::exchange(list.rows->columns, columns) == columns) return false;
    for (const auto& row : list.children) row->has_columns = false;
    return true;
}

void follow_columns(Instance& row) {
    if (std::exchange(row.has_columns, true)) return;
    if (Group* cells = cells_of(row)) set_template_columns(*cells, row.group->rows->columns);
}

bool ends_table_row(const Instance& cell) {
    const Group* row = cell.group;
    const Group* table = row != nullptr ? row->owner.group : nullptr;
    return table != nullptr && table->set.is_template() && row->flex.axis == Axis::horizontal &&
           row->flex.justify == Justify::space_between && cell.index > 0 && cell.index + 1 == row->set.size();
}

}  // namespace ima2ui::detail
