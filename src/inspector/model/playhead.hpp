#pragma once

#include "src/inspector/model/timeline.hpp"

namespace ima2ui::inspector {

/// Where playing and following pause by themselves. An empty text stops nothing.
struct Stops {
    bool on_error = false;
    /// A write at, above or below it.
    std::string path{};
    /// A message that sends it, or what the user does to it.
    std::string component{};

    bool any() const { return on_error || !path.empty() || !component.empty(); }
};

/// A place in a timeline, and how it moves. It keeps to its entry when the past is changed.
class Playhead {
public:
    enum class Motion : std::uint8_t { paused, playing, following };

    explicit Playhead(const Timeline& timeline) : timeline_(timeline) {}

    Stops stops;
    /// Times the recorded pace, or two entries a second where there is none.
    double speed = 1;

    /// Moves on by that much real time.
    void update(double seconds);
    Motion motion() const { return motion_; }
    /// Why it last paused by itself, until it moves again.
    std::string_view stop_reason() const { return stop_reason_; }

    /// These two pause.
    void go_to_row(std::size_t row);
    void go_to_entry(std::size_t index);
    void pause() { motion_ = Motion::paused; }
    /// From the start, if it is at the end.
    void play();
    /// Goes to the end, and keeps there as entries come.
    void follow();

    /// Meaningless while the timeline has no rows.
    std::size_t row() const;
    std::size_t entry() const { return entry_; }
    /// How many entries the state here is after.
    std::size_t count() const;
    bool is_at_end() const { return count() >= timeline_.total(); }

private:
    void move(std::size_t row);
    bool stops_at(const Row& row);
    double wait_before(std::size_t row) const;

    const Timeline& timeline_;
    Motion motion_ = Motion::following;
    std::size_t entry_ = 0;
    /// Among the rows of that entry.
    std::size_t offset_ = 0;
    bool has_started_ = false;
    double waited_ = 0;
    std::string_view stop_reason_;
};

}  // namespace ima2ui::inspector
