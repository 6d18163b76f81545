#pragma once

// Layout takes three steps: natural widths go up, widths come down, and heights follow from those.

#include <ima2ui/imgui_version.hpp>

#include <cstdint>

namespace ima2ui {

struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    // The parentheses keep <windows.h>'s macros off these names.
    ImVec2(min)() const { return {x, y}; }
    ImVec2(max)() const { return {x + width, y + height}; }
    ImVec2 center() const { return {x + width / 2, y + height / 2}; }
    bool operator==(const Rect& other) const = default;
};

/// The widths that something can use, in whole pixels. It may still be given less than `min`.
struct Widths {
    float min = 0;
    float natural = 0;
    /// It takes all of a Column's width however that aligns, and the room that a Row has left.
    bool fills = false;
    /// It takes all of a Column's width, but no more than it needs of a Row's.
    bool spans = false;
    /// In a Row it has a weight of 1, unless it is given another.
    bool shares = false;
    /// It shows nothing in its place, so it gets no gap beside it.
    bool is_absent = false;
    /// How much of `min` it gives up, where that keeps its Row from wrapping.
    float give = 0;

    static Widths filling(float least, float wanted) { return {.min = least, .natural = wanted, .fills = true}; }
    bool operator==(const Widths& other) const = default;
};

/// What something needs at one width, in whole pixels.
struct Heights {
    float natural = 0;
    /// How much of that it can give up, by scrolling, where room is short.
    float slack = 0;
    /// Where its first line or its control is centred, from the top. A Row lines these up, and keeps their natural
    /// height. What has none is stretched.
    float midline = no_midline;
    /// It takes all of a Row's height however that aligns.
    bool fills = false;

    static constexpr float no_midline = -1;
    bool operator==(const Heights& other) const = default;
};

enum class Axis : std::uint8_t { horizontal, vertical };
enum class Justify : std::uint8_t { start, center, end, space_between, space_around, space_evenly, stretch };
enum class Align : std::uint8_t { start, center, end, stretch };

/// How the children in one slot are laid out.
struct Flex {
    Axis axis = Axis::vertical;
    Justify justify = Justify::start;
    Align align = Align::stretch;
    /// Children that do not fit along the axis scroll. Otherwise a horizontal flex wraps.
    bool scrolls = false;
    /// Between the children, in whole pixels. Negative for the theme's.
    float gap = -1;
    /// A row wraps before it narrows a child, other than one that `shares`.
    bool wraps_early = false;
    /// Room before each child of a column or of a row that scrolls, in whole pixels, for `Widget::draw_marker`.
    float indent = 0;
    /// It is a property grid: rows stand close, and those in it or in the columns below it have their labels beside
    /// them.
    bool labels_beside = false;

    bool operator==(const Flex& other) const = default;
};

}  // namespace ima2ui
