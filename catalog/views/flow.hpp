#pragma once

#include <ima2ui/layout.hpp>

#include <algorithm>

namespace ima2ui::views {

/// Places rectangles from left to right, in lines.
class Flow {
public:
    Flow(float width, float gap) : width_(width), gap_(gap) {}

    Rect add(float width, float height) {
        if (next_.x > 0 && next_.x + width > width_) next_ = {0, bottom_ + gap_};
        const Rect placed{next_.x, next_.y, width, height};
        next_.x += width + gap_;
        bottom_ = std::max(bottom_, next_.y + height);
        return placed;
    }

    float height() const { return bottom_; }

private:
    float width_;
    float gap_;
    ImVec2 next_;
    float bottom_ = 0;
};

}  // namespace ima2ui::views
