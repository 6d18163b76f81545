#pragma once

// The items of a Timeline, in rows within which none overlap.

#include <ima2ui/value.hpp>

#include <span>
#include <vector>

#include "catalog/views/data/scale.hpp"

namespace ima2ui::tools {

struct TimeSpan {
    double start = 0;
    /// The same as `start` for a key.
    double end = 0;
    /// In the data.
    std::size_t index = 0;
};

struct TimelineRow {
    std::size_t lane = 0;
    /// By ascending start, and so by ascending end.
    std::vector<TimeSpan> spans{};
    /// Those of them that have one of these tones. Keys count only where they are many.
    std::vector<TimeSpan> warnings{};
    std::vector<TimeSpan> errors{};
};

struct TimelineRows {
    /// In the order in which the data first names them.
    std::vector<Value> lanes;
    /// Those of one lane follow one another.
    std::vector<TimelineRow> rows;
    views::Extent extent;
    /// Items without a start or that end before it, and those that lie under too many others.
    std::size_t unusable = 0;
    std::size_t too_deep = 0;
    bool has_tones = false;
};

/// A span goes below those that contain it, as in a flame graph. O(n log n).
TimelineRows timeline_rows(const Value& items, std::size_t count);

}  // namespace ima2ui::tools
