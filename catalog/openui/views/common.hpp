#pragma once

// What most of the library's widgets need: the shared shapes, and ways to read properties.

#include <ima2ui/node.hpp>

#include <algorithm>
#include <optional>

#include "catalog/views/data/badge.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/picture_paint.hpp"

namespace ima2ui::openui {

using namespace views;

/// For lists whose items are all laid out, however few are in view.
constexpr std::size_t most_items = 1000;

/// `count`, or `most` with a warning.
std::size_t count_shown(Node& node, std::string_view property, std::size_t count, std::size_t most = most_items);
/// For the `{"@child": k}` that stands for a component within data.
std::optional<std::size_t> child_index(const Value& value);
/// The entry of a table that has that name, or else the fallback.
float pick(const Value& name, std::initializer_list<std::pair<std::string_view, float>> table, float fallback);
/// The library says both "danger" and "error".
Tone tone_of(const Value& name);

/// The colour of secondary text beside the Node's own.
inline ImU32 muted_ink(const Node& node) {
    return node.ink() == node.theme().text ? node.theme().muted : with_alpha(node.ink(), 0.82F);
}

/// The widths of something that has `extra` beside it.
inline Widths widened(Widths widths, float extra) {
    widths.min += extra;
    widths.natural += extra;
    return widths;
}

/// The widths of two things, one above the other.
inline Widths stacked(Widths one, const Widths& other) {
    one.min = std::max(one.min, other.min);
    one.natural = std::max(one.natural, other.natural);
    return one;
}

/// The ground of a Card, and of whatever else has a variant of these names.
class Ground {
public:
    enum class Kind : std::uint8_t { clear, card, sunk };

    explicit Ground(Kind kind = Kind::card) : kind_(kind) {}
    Ground(const Value& variant, Kind fallback);

    /// Grounds within grounds must leave something for their content.
    float padding(const Theme& theme, float width = 1e6F) const {
        return kind_ == Kind::clear ? 0 : std::min(theme.card_padding, std::floor(width / 8));
    }
    Rect inside(const Theme& theme, const Rect& rect) const {
        return inset(rect, padding(theme, rect.width), padding(theme, rect.width));
    }
    Widths around(const Theme& theme, const Widths& inner) const { return widened(inner, 2 * padding(theme)); }
    void paint(const Theme& theme, const Rect& rect) const;

private:
    Kind kind_;
};

}  // namespace ima2ui::openui
