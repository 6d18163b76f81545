// E. Myers, "An O(ND) Difference Algorithm and Its Variations", 1986: its cost follows the size of the change, which is
// small in what an agent proposes, and not the product of the two lengths.

#include "catalog/views/data/line_diff.hpp"

#include <algorithm>
#include <optional>

namespace ima2ui::views {
namespace {

using TextLines = std::span<const std::string_view>;

constexpr int most_edits = 1000;

/// For each number of edits, how many lines of `before` the furthest path has used on each of its diagonals. The one at
/// index `i` has made `i` removals.
using Frontiers = std::vector<std::vector<int>>;

bool ends_with_addition(const std::vector<int>& last, int removals) {
    return removals == 0 || (removals < std::ssize(last) && last[removals - 1] < last[removals]);
}

std::vector<LineChange> trace_back(const Frontiers& frontiers, int removals) {
    std::vector<LineChange> steps;
    int used = frontiers.back()[removals];
    for (std::size_t edits = frontiers.size() - 1; edits > 0; --edits) {
        const std::vector<int>& last = frontiers[edits - 1];
        const bool adds = ends_with_addition(last, removals);
        if (!adds) --removals;
        steps.insert(steps.end(), used - last[removals] - (adds ? 0 : 1), LineChange::kept);
        steps.push_back(adds ? LineChange::added : LineChange::removed);
        used = last[removals];
    }
    steps.insert(steps.end(), used, LineChange::kept);
    std::ranges::reverse(steps);
    return steps;
}

std::optional<std::vector<LineChange>> shortest_diff(TextLines before, TextLines after) {
    Frontiers frontiers;
    for (int edits = 0; edits <= most_edits; ++edits) {
        std::vector<int>& reach = frontiers.emplace_back(edits + 1);
        for (int removals = 0; removals <= edits; ++removals) {
            int& x = reach[removals];
            if (edits > 0) {
                const std::vector<int>& last = frontiers[edits - 1];
                x = ends_with_addition(last, removals) ? last[removals] : last[removals - 1] + 1;
            }
            int y = x + edits - 2 * removals;
            while (x < std::ssize(before) && y < std::ssize(after) && before[x] == after[y]) ++x, ++y;
            if (x == std::ssize(before) && y == std::ssize(after)) return trace_back(frontiers, removals);
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<LineChange> diff_lines(TextLines before, TextLines after) {
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before = before.subspan(head);
    after = after.subspan(head);
    const auto tail = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
    before = before.first(before.size() - tail);
    after = after.first(after.size() - tail);

    std::vector<LineChange> steps(head, LineChange::kept);
    if (const auto shortest = shortest_diff(before, after)) {
        steps.insert(steps.end(), shortest->begin(), shortest->end());
    } else {
        steps.insert(steps.end(), before.size(), LineChange::removed);
        steps.insert(steps.end(), after.size(), LineChange::added);
    }
    steps.insert(steps.end(), tail, LineChange::kept);
    return steps;
}

}  // namespace ima2ui::views
