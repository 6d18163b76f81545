#include "src/inspector/panes/cost_pane.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::inspector {
namespace {

std::string microseconds(float seconds) { return std::to_string(std::lround(seconds * 1e6F)) + " \u00B5s"; }

}  // namespace

void CostPane::draw(Ui& ui, const Counters& counters, Whose whose, Rect& rect) {
    const std::size_t now = ++frame_ % frames_kept;
    update_.below[now] = static_cast<float>(counters.update_seconds);
    surfaces_.resize(counters.surfaces.size());
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
        const SurfaceTimes& times = counters.surfaces[i];
        if (surfaces_[i].name != times.surface_id) surfaces_[i] = {times.surface_id};
        surfaces_[i].below[now] = static_cast<float>(times.draw_seconds);
        surfaces_[i].above[now] = static_cast<float>(times.layout_seconds);
    }

    const std::size_t first = whose == Whose::hosts ? 1 : 0;
    const std::size_t count = first + surfaces_.size();
    const float row_height = ui.ems(3.4F);
    Rect own = cut_bottom(rect, std::min(ui.bar + row_height * static_cast<float>(count), std::floor(rect.height / 2)));
    fill(own, ui.panel);
    fill({own.x, own.y, own.width, ui.theme.hairline}, ui.theme.border);
    Line title(ui, cut_top(own, ui.bar));
    title.right_text("layout", ui.theme.warning);
    title.right_text("drawing", ui.theme.link);
    title.text(whose == Whose::hosts ? "Cost in the host" : "Cost of the preview", ui.theme.text, Face::strong);
    if (Ui::begin_pane("cost", own)) {
        Ui::rows(count, row_height, [&](std::size_t i, const Rect& row) {
            const Series& series = i < first ? update_ : surfaces_[i - first];
            // The longest of those shown, since that is what a game feels and the last one cannot be read.
            const std::string below = microseconds(std::ranges::max(series.below));
            const std::string above = microseconds(std::ranges::max(series.above));
            draw_series(ui, series, i < first ? "up to " + below : "up to " + below + " and " + above, row);
        });
    }
    Ui::end_pane();
}

void CostPane::draw_series(Ui& ui, const Series& series, const std::string& figures, Rect row) const {
    Line words(ui, cut_top(row, ui.ems(1.3F)));
    words.right_text(figures, ui.theme.muted, Face::small, 0.7F);
    words.text(series.name, ui.theme.text);
    const Rect plot{row.x + ui.pad, row.y, row.width - 2 * ui.pad, row.height - ui.ems(0.4F)};
    fill(plot, ui.theme.well);
    float longest = 1e-6F;
    for (std::size_t i = 0; i < frames_kept; ++i) longest = std::max(longest, series.below[i] + series.above[i]);
    const auto edge = [&](std::size_t i) {
        return std::round(plot.x + plot.width * static_cast<float>(i) / frames_kept);
    };
    for (std::size_t i = 0; i < frames_kept; ++i) {
        const std::size_t frame = (frame_ + 1 + i) % frames_kept;
        const float below = series.below[frame] / longest * plot.height;
        const float above = series.above[frame] / longest * plot.height;
        const float width = edge(i + 1) - edge(i);
        fill({edge(i), plot.max().y - below, width, below}, &series == &update_ ? ui.theme.muted : ui.theme.link);
        fill({edge(i), plot.max().y - below - above, width, above}, ui.theme.warning);
    }
}

}  // namespace ima2ui::inspector
