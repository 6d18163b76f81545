#pragma once

#include <array>

#include "src/inspector/panes/parts.hpp"

namespace ima2ui::inspector {

/// All problems of the timeline, the worst first, under a bar that counts them.
class ProblemsPane {
public:
    /// Cuts its room off the bottom of `rect`: as much as the list needs, up to a height that the user can set.
    void draw(Ui& ui, Investigation& investigation, Rect& rect);
    /// Selects the problem after the one that was selected this way before.
    void select_next(Investigation& investigation);

private:
    void sort(const Timeline& timeline);
    void draw_bar(Ui& ui, Investigation& investigation, const Rect& rect);

    std::vector<std::size_t> order_;
    std::array<std::size_t, 3> counts_{};
    std::uint64_t sorted_ = 0;
    std::size_t page_ = 0;
    std::size_t next_ = 0;
    bool is_folded_ = false;
    /// In ems.
    float most_height_ = 11;
    float list_height_ = 0;
};

}  // namespace ima2ui::inspector
