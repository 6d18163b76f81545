#include "src/inspector/model/playhead.hpp"

#include <algorithm>

namespace ima2ui::inspector {

std::size_t Playhead::row() const {
    const std::vector<Row>& rows = timeline_.rows();
    const std::size_t end = std::max<std::size_t>(timeline_.row_of(entry_ + 1), 1);
    return rows.empty() ? 0 : std::min(timeline_.row_of(entry_) + offset_, end - 1);
}

std::size_t Playhead::count() const {
    std::size_t next = std::min(entry_ + 1, timeline_.total());
    const auto only_follows = [](const Entry& entry) { return entry.as<EndOfStream>() || entry.as<Sent>(); };
    while (next < timeline_.total() && only_follows(timeline_.entry(next))) ++next;
    return next;
}

void Playhead::move(std::size_t row) {
    if (timeline_.rows().empty()) return;
    row = std::min(row, timeline_.rows().size() - 1);
    entry_ = timeline_.rows()[row].entry;
    offset_ = row - timeline_.row_of(entry_);
    has_started_ = true;
    stop_reason_ = {};
}

void Playhead::go_to_row(std::size_t row) {
    pause();
    move(row);
}

void Playhead::go_to_entry(std::size_t index) {
    pause();
    entry_ = index;
    offset_ = 0;
    has_started_ = true;
    stop_reason_ = {};
}

void Playhead::play() {
    if (row() + 1 >= timeline_.rows().size()) move(0);
    motion_ = Motion::playing;
    waited_ = 0;
    stop_reason_ = {};
}

void Playhead::follow() {
    move(timeline_.rows().size());
    motion_ = Motion::following;
}

bool Playhead::stops_at(const Row& row) {
    const Happening& what = timeline_.entry(row.entry).what;
    if (stops.on_error && row.worst == Severity::error) stop_reason_ = "Stopped on an error";
    if (row.sent.is_defined()) {
        // An error that evaluating found is blamed on an earlier message, so only its report comes by.
        const bool is_told = timeline_.rows()[timeline_.row_of(row.entry)].worst == Severity::error;
        if (stops.on_error && row.topic == Topic::error && !is_told) stop_reason_ = "Stopped on an error";
        return !stop_reason_.empty();
    }
    if (!stops.path.empty()) {
        const Pointer path(stops.path);
        if (timeline_.last_writer(surface_of(what).string(), path, row.entry + 1) == row.entry)
            stop_reason_ = "Stopped on the path";
    }
    if (!stops.component.empty()) {
        const auto* gesture = std::get_if<Gesture>(&what);
        bool is_named = gesture != nullptr && gesture->component == stops.component;
        for (const Value components = components_in(what); const Value& component : components.items()) {
            is_named = is_named || component["id"] == stops.component;
        }
        if (is_named) stop_reason_ = "Stopped on the component";
    }
    return !stop_reason_.empty();
}

double Playhead::wait_before(std::size_t row) const {
    constexpr double usual_pace = 0.5;
    const double from = timeline_.entry(timeline_.rows()[row - 1].entry).time;
    const double to = timeline_.entry(timeline_.rows()[row].entry).time;
    return from > 0 && to >= from ? to - from : usual_pace;
}

void Playhead::update(double seconds) {
    const std::vector<Row>& rows = timeline_.rows();
    // While the past is applied again, the rows have not yet come back to here.
    if (motion_ == Motion::paused || rows.empty() ||
        (has_started_ && timeline_.size() <= entry_ && timeline_.size() < timeline_.total()))
        return;
    if (motion_ == Motion::following && !stops.any()) return move(rows.size());
    waited_ += seconds * speed;
    for (std::size_t next = has_started_ ? row() + 1 : 0; next < rows.size(); ++next) {
        if (motion_ == Motion::playing) {
            if (waited_ < wait_before(next)) return;
            waited_ -= wait_before(next);
        }
        move(next);
        if (stops_at(rows[next])) return pause();
    }
    motion_ = Motion::following;
}

}  // namespace ima2ui::inspector
