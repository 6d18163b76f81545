#include "renderer/layout/table_columns.hpp"

#include <algorithm>

namespace ima2ui::detail {
namespace {

/// Bounds the comparing of rows, for a column of many that are all unlike.
constexpr std::size_t most_tables = 8;

/// The group of a Row, a Column or a List that has all of its children.
Group* only_group(const Instance& instance) {
    Group* group = instance.groups.size() == 1 ? instance.groups.front().get() : nullptr;
    return group != nullptr && !group->rows && !group->is_split && instance.component->slots.front().name == "children"
               ? group
               : nullptr;
}

float weight_of(const std::unique_ptr<Instance>& cell) { return cell->weight; }

void find_rows(const Group& column, std::vector<Group*>& rows) {
    for (const auto& child : column.children) {
        Group* group = only_group(*child);
        if (group == nullptr) continue;
        if (group->flex.axis == Axis::horizontal) {
            if (std::ranges::any_of(group->children,
                                    [](const auto& cell) { return cell->column_min > 0 || cell->weight > 0; })) {
                rows.push_back(group);
            }
        } else if (group->holds_table) {
            find_rows(*group, rows);
        }
    }
}

bool are_alike(const Group& one, const Group& other) {
    return std::ranges::equal(one.children, other.children, {}, weight_of, weight_of) &&
           std::ranges::all_of(one.children, [](const auto& cell) { return cell->weight > 0; });
}

void set_column_min(Instance& cell, float width, const Group& column) {
    if (std::exchange(cell.column_min, width) == width) return;
    for (Group* group = cell.group; group != &column; group = group->owner.group) {
        group->measured_width = group->owner.measured_width = -1;
        group->owner.is_arranged = false;
    }
}

}  // namespace

void line_up_columns(Group& column) {
    std::vector<Group*> rows;
    find_rows(column, rows);
    column.holds_table = !rows.empty();
    for (std::size_t tables = 0; !rows.empty(); ++tables) {
        const Group* first = rows.back();
        const auto alike = tables >= most_tables ? std::ranges::subrange(rows.end() - 1, rows.end())
                                                 : std::ranges::partition(rows, [&](const Group* row) {
                                                       return row != first && !are_alike(*row, *first);
                                                   });
        for (std::size_t i = 0; i < first->children.size(); ++i) {
            float widest = 0;
            for (const Group* row : alike) widest = std::max(widest, row->children[i]->widths.min);
            for (const Group* row : alike) set_column_min(*row->children[i], alike.size() > 1 ? widest : 0, column);
        }
        rows.erase(alike.begin(), alike.end());
    }
}

}  // namespace ima2ui::detail
