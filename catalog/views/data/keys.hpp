#pragma once

// What says which colour of a chart is which: a legend, a list with amounts, and the tooltip.

#include <optional>
#include <span>
#include <vector>

#include "catalog/views/data/line.hpp"

namespace ima2ui::views {

ImU32 series_color(const Theme& theme, std::size_t index);

struct Key {
    Value name{};
    /// 0 for no swatch.
    ImU32 color = 0;
    Value amount{};
    /// A muted column after the amount.
    Value share{};
};

/// Names side by side, in as many lines as they need. One without a name is left out.
class Legend {
public:
    void set(const Theme& theme, std::span<const Key> keys);
    /// Gives its height.
    float lay_out(const Theme& theme, float width);
    void draw(const Theme& theme, ImVec2 corner);

private:
    struct Entry {
        Line name;
        ImU32 color = 0;
        Rect rect;
    };

    std::vector<Entry> entries_;
};

/// A line for each key, with the amounts in a column.
class KeyList {
public:
    void set(const Theme& theme, std::span<const Key> keys);
    ImVec2 size() const { return {width_, row_height_ * static_cast<float>(rows_.size())}; }
    /// The row under the mouse, for a list that is drawn in `rect`.
    std::optional<std::size_t> pointed(const Rect& rect) const;
    void draw(const Theme& theme, const Rect& rect, std::optional<std::size_t> marked = std::nullopt);

private:
    struct Row {
        Line name;
        Line amount;
        Line share;
        ImU32 color = 0;
    };

    std::vector<Row> rows_;
    float row_height_ = 1;
    float share_width_ = 0;
    float width_ = 0;
};

/// The tooltip with the values at one position of a chart.
class Readout {
public:
    /// `describe()` gives the title and the keys, and is called only when the position is a new one.
    template <typename Describe>
    void show(const Theme& theme, std::size_t position, const Describe& describe) {
        if (position_ != position) {
            const auto [title, keys] = describe();
            title_.set(theme, title, label_style(theme));
            keys_.set(theme, keys);
            position_ = position;
        }
        draw(theme);
    }
    /// For when the data or the theme has changed.
    void forget() { position_.reset(); }
    /// Makes a chart an item that Enter or the gamepad's A goes into. Gives the position that left and right then
    /// reach.
    std::optional<std::size_t> step_by_keys(const Rect& rect, std::size_t count);

    struct Pick {
        /// Where the keys are. Nothing if the mouse decides.
        std::optional<std::size_t> position{};
        bool is_pressed = false;
    };
    /// The same, for a chart whose positions can be clicked, or pressed with Enter or A.
    Pick pick(const Rect& rect, std::size_t count, Axis axis);

private:
    void draw(const Theme& theme);

    std::optional<std::size_t> position_;
    double stepped_ = 0;
    Line title_;
    KeyList keys_;
};

}  // namespace ima2ui::views
