#pragma once

#include "src/headless/session.hpp"
#include "src/inspector/model/history.hpp"
#include "src/inspector/record/recording_observer.hpp"
#include "src/standalone/options.hpp"
#include "src/standalone/picture.hpp"

namespace ima2ui::standalone {

/// Sizes are before scaling.
struct Staging {
    ClientOptions client{};
    Look look{};
    float width = 480;
    std::optional<float> height{};
    /// Stop after this many messages.
    std::optional<std::size_t> at{};
    /// Around the surfaces of a Playthrough.
    bool has_margin = true;
};

/// A session with our fonts and that look.
headless::Session session_for(const Staging& staging, RendererOptions renderer = {});
/// In pixels, for a window of that width before scaling.
float margin_for(float width, float scale);
/// As `ima2ui check --json` prints them.
Value problems_as_json(std::span<const Diagnostic> problems);

/// A session with its pictures, and with what it takes to name the cause of a blank: for `check`, `render` and `test`.
class Playthrough {
public:
    enum class Hints : std::uint8_t { none, wanted };

    Playthrough(const Staging& staging, MediaOptions media, Hints hints);
    ~Playthrough();

    headless::Session& session() { return session_; }
    /// All that is wrong so far, by line, with the hints at what is blank now.
    std::vector<Diagnostic> problems();
    /// The same with what the end of the stream would add, though it may go on.
    std::vector<Diagnostic> problems_if_ended();
    /// The surfaces, as tall as they are unless there is a height. What it lacks is added to the problems.
    headless::Pixels picture();

private:
    /// Draws all that there is, so that each picture is asked for.
    void load_media();
    /// Whether a message is refused shows only after the observer has heard of it.
    void settle_history();

    bool has_height_;
    MediaLibrary media_;
    headless::Session session_;
    inspector::History history_;
    /// Before the message that is not settled yet.
    std::optional<std::uint64_t> revision_;
    std::optional<inspector::RecordingObserver> observer_;
    float tallest_ = 0;
};

}  // namespace ima2ui::standalone
