#pragma once

#include <vector>

#include "catalog/views/data/line.hpp"
#include "catalog/views/data/scale.hpp"
#include "catalog/views/data/tone.hpp"

namespace ima2ui::views {

struct ReferenceLine {
    double value = 0;
    Value label{};
    Tint tint{};
};

/// Dashed lines across a chart, each with a label: a budget, or the moment of an event.
class ReferenceLines {
public:
    void set(const Theme& theme, const std::vector<ReferenceLine>& lines);
    bool has_labels() const;
    void add_to(Extent& extent) const;
    /// `scale` runs along `axis`: rightward, or upward.
    void draw(const Theme& theme, const Rect& area, const Scale& scale, Axis axis);

private:
    struct Entry {
        double value = 0;
        Line label;
        ImU32 color = 0;
    };

    /// By ascending value.
    std::vector<Entry> entries_;
};

}  // namespace ima2ui::views
