#include "renderer/layout/virtual_rows.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/layout/flex.hpp"
#include "renderer/layout/measure.hpp"
#include "renderer/layout/table_columns.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {
namespace {

/// Makes the first few rows, to estimate from. Rows that hold long lists of their own end it early.
void take_sample(Group& group) {
    constexpr std::size_t most_rows = 8;
    constexpr std::size_t most_instances = 200;
    const SurfaceView& view = group.owner.view;
    const std::size_t enough = view.instance_count + most_instances;
    for (std::size_t i = 0; i < most_rows && view.instance_count < enough; ++i) {
        if (Instance* row = realize(group, i)) widths(*row);
    }
}

/// A row's length along the axis, with the gap after it.
float measure_row(Group& group, Instance& row, float width) {
    const bool is_column = group.flex.axis == Axis::vertical;
    if (is_column) follow_columns(row);
    row.size.x = is_column ? width_in_column(row, group.flex, width) : width_in_strip(row, width);
    row.size.y = heights(row, row.size.x).natural;
    group.rows->height = std::max(group.rows->height, row.size.y);
    group.owner.has_controls = group.owner.has_controls || row.has_controls;
    return std::max(1.0F, (is_column ? row.size.y : row.size.x) + plain_gap(group));
}

float length_of(const Group& group) {
    const double end = group.rows->extents.start_of(group.set.size()) - plain_gap(group);
    return std::max(0.0F, static_cast<float>(end) + lead_in(group.flex));
}

/// The rows from `first` to before `last`.
struct Range {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// Makes the rows that cover a span. One that is on the screen already keeps its place there, so the span moves, by
/// `shift`, as the rows before that one turn out to differ from their estimates.
Range cover(Group& group, float width, double from, double to, double& shift) {
    Extents& extents = group.rows->extents;
    const std::size_t count = group.set.size();
    const auto make = [&](std::size_t index) {
        Instance* row = realize(group, index);
        if (row != nullptr) extents.set(index, measure_row(group, *row, width));
        return row != nullptr;
    };
    std::size_t pivot = extents.row_at(from + shift, count);
    const std::size_t last_in_span = extents.row_at(to + shift, count);
    const auto seen = std::ranges::find_if(group.children, [&](const auto& row) { return row->index >= pivot; });
    if (from + shift > 0 && seen != group.children.end() && (*seen)->index <= last_in_span) pivot = (*seen)->index;

    Range range{pivot, pivot};
    while (range.first > 0 && extents.start_of(range.first) > from + shift) {
        const double before = extents.start_of(range.first);
        if (!make(range.first - 1)) break;
        shift += extents.start_of(range.first--) - before;
    }
    while (range.last < count && extents.start_of(range.last) < to + shift && make(range.last)) ++range.last;
    return range;
}

}  // namespace

Widths row_widths(Group& group) {
    Widths& widest = group.rows->widths;
    // A row's content has changed. Once the user has scrolled, the columns stay all the same.
    if (!group.rows->anchor && std::ranges::any_of(group.children, [](const auto& row) { return !row->has_widths; }))
        group.rows->are_columns_current = false;
    if (!group.rows->extents.has_estimate()) take_sample(group);
    for (const auto& row : group.children) {
        follow_columns(*row);
        widest.min = std::max(widest.min, widths(*row).min);
        widest.natural = std::max(widest.natural, row->widths.natural);
    }
    return Widths::filling(widest.min, widest.natural);
}

Heights row_heights(Group& group, float width) {
    Extents& extents = group.rows->extents;
    if (!extents.has_estimate()) {
        if (group.children.empty()) take_sample(group);
        float total = 0;
        for (const auto& row : group.children) total += measure_row(group, *row, width);
        extents.reset(std::max(1.0F, std::round(total / std::max(1.0F, static_cast<float>(group.children.size())))));
    }
    for (const auto& row : group.children) extents.set(row->index, measure_row(group, *row, width));
    group.length = length_of(group);
    return {group.flex.axis == Axis::vertical ? group.length : group.rows->height};
}

void place_rows(Group& group, ImVec2 size, const Visible& visible) {
    SurfaceView& view = group.owner.view;
    VirtualRows& rows = *group.rows;
    const Axis axis = group.flex.axis;
    const float width = axis == Axis::vertical ? size.x : std::max(0.0F, group.rect.width - group.flex.indent);
    const float old_height = rows.height;

    const double top = visible.min[axis];
    // No anchoring while the list's start is in view, so that rows inserted there show. Of two lists side by side,
    // only the first may scroll the window.
    const bool is_anchored = top > 0 && view.scrolled[axis] > 0 && view.shift[axis] == 0;
    double shift = is_anchored && rows.anchor ? rows.extents.start_of(*rows.anchor) - rows.anchor_start : 0;
    const double margin = view.is_navigating ? visible.max[axis] - top : 0;
    const double from = top + view.shift[axis] - margin;
    const double to = visible.max[axis] + view.shift[axis] + margin;
    const Range range = to > 0 && from + shift < group.length ? cover(group, width, from, to, shift) : Range();
    if (is_anchored) view.shift[axis] += shift;
    const bool has_new_columns = axis == Axis::vertical && range.first < range.last &&
                                 !std::exchange(rows.are_columns_current, true) && measure_columns(group);

    std::erase_if(group.children, [&](const auto& row) {
        return (row->index < range.first || row->index >= range.last) && !must_stay(*row);
    });
    for (const auto& row : group.children) {
        row->offset[axis] = rows.extents.start_of(row->index);
        if (axis == Axis::vertical) {
            align_in_column(*row, group.flex, size.x);
        } else {
            align_in_line(*row, group.flex, 0, size.y, 0);
        }
    }
    rows.anchor.reset();
    if (range.first < range.last && top + shift > 0) {
        rows.anchor = std::clamp(rows.extents.row_at(top + shift, group.set.size()), range.first, range.last - 1);
        rows.anchor_start = rows.extents.start_of(*rows.anchor);
    }
    if (has_new_columns) rows.widths = {};
    if (has_new_columns || length_of(group) != group.length || (axis == Axis::horizontal && rows.height != old_height))
        invalidate(group);
}

}  // namespace ima2ui::detail
