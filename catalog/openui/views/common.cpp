#include "catalog/openui/views/common.hpp"

namespace ima2ui::openui {

std::size_t count_shown(Node& node, std::string_view property, std::size_t count, std::size_t most) {
    if (count <= most) return count;
    node.report(Severity::warning, property,
                {Code::limit_exceeded, "A " + std::string(node.type()) + " shows the first " + std::to_string(most) +
                                           " of '" + std::string(property) + "', and leaves the rest out."});
    return most;
}

std::optional<std::size_t> child_index(const Value& value) {
    const double index = value["@child"].number(-1);
    return index >= 0 && index < 1e9 ? std::optional(static_cast<std::size_t>(index)) : std::nullopt;
}

float pick(const Value& name, std::initializer_list<std::pair<std::string_view, float>> table, float fallback) {
    const auto found = std::ranges::find(table, name.string(), &std::pair<std::string_view, float>::first);
    return found != table.end() ? found->second : fallback;
}

Tone tone_of(const Value& name) { return name == "danger" ? Tone::error : tone_named(name.string()); }

Ground::Ground(const Value& variant, Kind fallback)
    : kind_(variant == "clear"  ? Kind::clear
            : variant == "card" ? Kind::card
            : variant == "sunk" ? Kind::sunk
                                : fallback) {}

void Ground::paint(const Theme& theme, const Rect& rect) const {
    if (kind_ == Kind::clear) return;
    if (kind_ == Kind::card) return paint_card(theme, rect);
    fill(rect, is_dark(theme) ? IM_COL32(0, 0, 0, 64) : with_alpha(theme.text, 0.045F), theme.card_rounding);
    outline(rect, theme.well, theme.card_rounding, theme.hairline);
}

}  // namespace ima2ui::openui
