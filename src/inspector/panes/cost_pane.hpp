#pragma once

#include <ima2ui/client.hpp>

#include <array>

#include "src/inspector/panes/ui.hpp"

namespace ima2ui::inspector {

/// Plots a client's `counters` over the last frames: its update, and each surface's layout and drawing.
class CostPane {
public:
    /// Takes this frame's figures, and cuts its room off the bottom of `rect`. A preview has no update to speak of.
    enum class Whose : std::uint8_t { hosts, previews };
    void draw(Ui& ui, const Counters& counters, Whose whose, Rect& rect);

private:
    static constexpr std::size_t frames_kept = 120;
    struct Series {
        std::string name;
        /// In seconds, by the frame's number. `below` is stacked under `above`.
        std::array<float, frames_kept> below{};
        std::array<float, frames_kept> above{};
    };

    void draw_series(Ui& ui, const Series& series, const std::string& figures, Rect row) const;

    Series update_{"update"};
    std::vector<Series> surfaces_;
    std::size_t frame_ = 0;
};

}  // namespace ima2ui::inspector
