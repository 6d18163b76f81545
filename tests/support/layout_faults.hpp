#pragma once

// For the nodes of a dump with its layout.

#include <ima2ui/layout.hpp>
#include <ima2ui/value.hpp>

#include <algorithm>
#include <vector>

namespace ima2ui::test {

inline Rect rect_of(const Value& node) {
    const auto at = [&](std::size_t i) { return static_cast<float>(node["rect"][i].number()); };
    return {at(0), at(1), at(2), at(3)};
}

inline bool overlap(const Rect& a, const Rect& b) {
    return std::min(a.max().x, b.max().x) > std::max(a.x, b.x) && std::min(a.max().y, b.max().y) > std::max(a.y, b.y);
}

/// Children that leave their parent, and siblings that overlap.
inline void find_faults(const Value& node, std::string& faults) {
    const Rect box = rect_of(node);
    const bool scrolls = node["component"] == "List" && node["props"]["direction"] == "horizontal";
    // Pins lie over their base, and a Table's cells scroll within it.
    if (node["component"] == "Layers" || node["component"] == "Table") return;
    std::vector<Rect> siblings;
    for (const Value& child : node["children"].items()) {
        if (!child["rect"].is_defined()) continue;
        const Rect own = rect_of(child);
        // What takes no room is nowhere, such as a hidden Callout, or a Col, whose cells scroll in its Table.
        if (own.height == 0) continue;
        const bool fits_across = scrolls || (own.x >= box.x && own.max().x <= box.max().x);
        if (!fits_across || own.y < box.y || own.max().y > box.max().y) {
            faults +=
                child["id"].text() + child["rect"].json() + " leaves " + node["id"].text() + node["rect"].json() + "\n";
        }
        for (const Rect& sibling : siblings) {
            if (overlap(own, sibling)) faults += child["id"].text() + " overlaps a sibling\n";
        }
        siblings.push_back(own);
        find_faults(child, faults);
    }
}

}  // namespace ima2ui::test
