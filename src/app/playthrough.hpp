#pragma once

#include "src/app/media.hpp"
#include "src/app/session_setup.hpp"
#include "src/headless/rasterizer.hpp"
#include "src/inspector/model/history.hpp"
#include "src/inspector/record/recording_observer.hpp"

namespace ima2ui::app {

/// A session with its pictures, and with what it takes to name the cause of a blank: for `check`, `render` and `test`.
class Playthrough {
public:
    enum class Hints : std::uint8_t { none, wanted };

    Playthrough(const Settings& settings, Hints hints);

    headless::Session& session() { return session_; }
    /// All that is wrong so far, by line, with the hints at what is blank now.
    std::vector<Diagnostic> problems();
    /// The same with what the end of the stream would add, though it may go on.
    std::vector<Diagnostic> problems_if_ended();
    /// The surfaces, as tall as they are unless the settings give a height. What it lacks is added to the problems.
    headless::Pixels picture();

private:
    /// Draws all that there is, so that each picture is asked for.
    void load_media();
    /// Whether a message is refused shows only after the observer has heard of it.
    void settle_history();

    Settings settings_;
    MediaLibrary media_;
    headless::Session session_;
    inspector::History history_;
    /// Before the message that is not settled yet.
    std::optional<std::uint64_t> revision_;
    std::optional<inspector::RecordingObserver> observer_;
    float tallest_ = 0;
};

}  // namespace ima2ui::app
