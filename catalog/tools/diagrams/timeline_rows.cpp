#include "catalog/tools/diagrams/timeline_rows.hpp"

#include <algorithm>
#include <unordered_map>

#include "catalog/tools/widgets/reading.hpp"
#include "catalog/views/data/values.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t deepest_row = 256;
/// Where a lane has no more keys than this, those that are close go in rows of their own, to leave room for their
/// labels.
constexpr std::size_t most_spaced_keys = 12;

std::optional<TimeSpan> span_of(const Value& item, std::size_t index) {
    const std::optional<double> start = usable_number(item["start"]);
    if (!start) return std::nullopt;
    const std::optional<double> duration = usable_number(item["duration"]);
    const double end = duration ? *start + *duration : usable_number(item["end"]).value_or(*start);
    return end >= *start ? std::optional(TimeSpan{*start, end, index}) : std::nullopt;
}

void stack_lane(std::vector<TimeSpan>& spans, std::size_t lane, double whole, TimelineRows& result) {
    std::ranges::stable_sort(spans, {}, [](const TimeSpan& span) { return std::pair(span.start, -span.end); });
    const auto keys = static_cast<std::size_t>(
        std::ranges::count_if(spans, [](const TimeSpan& span) { return span.start == span.end; }));
    const double key_room = keys <= most_spaced_keys ? whole / 5 : 0;
    const std::size_t first_row = result.rows.size();
    // Where the last item of each row ends, and where it leaves room for the next.
    std::vector<std::pair<double, double>> ends;
    for (const TimeSpan& span : spans) {
        // Durations are rounded, so a child may seem to end just after its parent.
        const double slack = std::max(whole * 1e-12, (span.end - span.start) * 1e-3);
        std::size_t row = 0;
        for (std::size_t i = 0; i < ends.size(); ++i) {
            if (ends[i].first > span.start + slack && ends[i].first >= span.end - slack) row = i + 1;
        }
        while (row < ends.size() && ends[row].second > span.start + slack) ++row;
        if (row == deepest_row) {
            ++result.too_deep;
            continue;
        }
        if (row == ends.size()) {
            ends.emplace_back();
            result.rows.push_back({lane});
        }
        ends[row] = {span.end, span.end + (span.start == span.end ? key_room : 0)};
        result.rows[first_row + row].spans.push_back(span);
    }
}

}  // namespace

TimelineRows timeline_rows(const Value& items, std::size_t count) {
    TimelineRows result;
    std::vector<std::vector<TimeSpan>> lanes;
    std::unordered_map<std::string, std::size_t> numbers;
    std::size_t lane = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::optional<TimeSpan> span = span_of(items[i], i);
        result.unusable += span ? 0 : 1;
        if (!span) continue;
        const Value& name = items[i]["lane"];
        if (lanes.empty() || !name.same(result.lanes[lane]))
            lane = numbers.try_emplace(single_line(name).text(), lanes.size()).first->second;
        if (lane == lanes.size()) {
            lanes.emplace_back();
            result.lanes.push_back(name);
        }
        lanes[lane].push_back(*span);
        result.has_tones = result.has_tones || !items[i]["tone"].is_nothing();
        result.extent.add(span->start);
        result.extent.add(span->end);
    }
    for (std::size_t i = 0; i < lanes.size(); ++i)
        stack_lane(lanes[i], i, result.extent.high - result.extent.low, result);
    if (!result.has_tones) return result;
    for (TimelineRow& row : result.rows) {
        for (const TimeSpan& span : row.spans) {
            if (span.start == span.end && row.spans.size() <= most_spaced_keys) continue;
            if (items[span.index]["tone"] == "warning") row.warnings.push_back(span);
            if (items[span.index]["tone"] == "error") row.errors.push_back(span);
        }
    }
    return result;
}

}  // namespace ima2ui::tools
