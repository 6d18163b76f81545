#include "renderer/layout/flex.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "renderer/layout/measure.hpp"
#include "renderer/layout/row_lines.hpp"
#include "renderer/layout/table_columns.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {
namespace {

using Line = std::span<const std::unique_ptr<Instance>>;

constexpr float unbounded = std::numeric_limits<float>::infinity();

/// The bounds and the weight with which a child shares a length.
struct Claim {
    float least = 0;
    float most = 0;
    float weight = 1;

    float at(float level) const { return std::clamp(level * weight, least, std::max(least, most)); }
};

template <typename Term>
float sum(Line line, const Term& term) {
    double total = 0;
    for (const auto& child : line) total += term(*child);
    return static_cast<float>(total);
}

float count_present(Line line) {
    return sum(line, [](Instance& child) { return widths(child).is_absent ? 0 : 1; });
}

float gaps(Line line, float gap) { return gap * std::max(0.0F, count_present(line) - 1); }

/// Gives each child `level * weight`, clamped to its bounds, at the level where the sizes add up to `room`.
/// CSS Flexbox (section 9.7, "Resolving Flexible Lengths") solves this by freezing the children that meet a bound and
/// starting over, which can take a pass for each child. The total never falls as the level rises, so bisection finds
/// the level in a fixed number of passes, with nothing stored for each child.
template <typename ClaimOf>
void share_out(Line line, float room, float ImVec2::* size, const ClaimOf& claim_of) {
    const auto total_at = [&](float level) { return sum(line, [&](Instance& c) { return claim_of(c).at(level); }); };
    const auto is_rigid = [&](Instance& child) { return claim_of(child).most <= claim_of(child).least; };
    const float rigid = sum(line, [&](Instance& c) { return is_rigid(c) ? claim_of(c).least : 0; });
    const float weights = sum(line, [&](Instance& c) { return is_rigid(c) ? 0 : claim_of(c).weight; });

    // The first guess is right unless a bound is met.
    float level = weights > 0 ? std::max(0.0F, room - rigid) / weights : 0;
    if (const float total = total_at(level); weights > 0 && std::abs(total - room) > 0.01F) {
        float low = total > room ? 0 : level;
        float high = total > room ? level : std::max(level, room);
        // Each step gains one bit, and a float has 24.
        for (int step = 0; step < std::numeric_limits<float>::digits; ++step) {
            const float middle = (low + high) / 2;
            (total_at(middle) > room ? high : low) = middle;
        }
        level = low;
    }
    // Rounding the edges, not the sizes, gives whole pixels whose errors do not add up.
    double end = 0;
    for (const auto& child : line) {
        const double start = std::round(end);
        end += claim_of(*child).at(level);
        child->size.*size = static_cast<float>(std::round(end) - start);
    }
}

/// Gives equal parts of `spare` to the children that `grows` picks.
template <typename Grows>
void grow(Line line, float spare, float ImVec2::* size, const Grows& grows) {
    float left = sum(line, [&](Instance& child) { return grows(child) ? 1 : 0; });
    for (const auto& child : line) {
        if (spare <= 0 || !grows(*child)) continue;
        const float part = std::floor(spare / left--);
        child->size.*size += part;
        spare -= part;
    }
}

bool has_weights(Line line) {
    return std::ranges::any_of(line, [](const auto& child) { return child->weight > 0; });
}

/// Sets the children's offsets along the axis.
void justify(Line line, const Flex& flex, float length, float gap) {
    const auto size = flex.axis == Axis::horizontal ? &ImVec2::x : &ImVec2::y;
    const double spare =
        std::max(0.0F, length - gaps(line, gap) - sum(line, [&](Instance& c) { return c.size.*size; }));
    const auto count = std::max<double>(1, count_present(line));
    double position = 0;
    double between = 0;
    switch (flex.justify) {
        case Justify::center: position = spare / 2; break;
        case Justify::end: position = spare; break;
        case Justify::space_between: between = spare / std::max(1.0, count - 1); break;
        case Justify::space_around: between = spare / count, position = between / 2; break;
        case Justify::space_evenly: position = between = spare / (count + 1); break;
        case Justify::start:
        case Justify::stretch: break;
    }
    for (const auto& child : line) {
        child->offset[flex.axis] = std::floor(position + 0.001);
        if (!child->widths.is_absent) position += child->size.*size + gap + between;
    }
}

float aligned(Align align, float spare) {
    return std::floor(std::max(0.0F, spare) * (align == Align::center ? 0.5F : align == Align::end ? 1.0F : 0.0F));
}

float gap_in(const Group& group) {
    if (group.flex.gap >= 0 || group.flex.axis == Axis::horizontal) return plain_gap(group);
    const Theme& theme = group.owner.view.theme;
    const auto is_text = [](const auto& child) { return child->widget->is_text(); };
    const bool is_close =
        !group.set.is_template() && group.children.size() <= 3 && std::ranges::all_of(group.children, is_text);
    return is_close ? std::ceil(theme.gap * 0.375F) : plain_gap(group);
}

// Rows.

void share_width(Line line, const Flex& flex, float room) {
    // Each step squeezes more, and is taken only if the one before does not fit.
    const auto comfortable = [](const Instance& child) { return child.slot.min; };
    const auto tight = [](const Instance& child) { return child.slot.min - child.slot.give; };
    const bool is_comfortable = sum(line, comfortable) <= room;
    const bool is_crushed = !is_comfortable && sum(line, tight) > room;
    const auto least = [&](const Instance& child) {
        const float wanted = is_comfortable ? comfortable(child) : tight(child);
        return !is_crushed ? wanted : is_small(child) && line.size() > 1 ? std::min(wanted, room / 2) : 0;
    };
    const float natural = sum(line, [](Instance& child) { return child.size.x = child.slot.natural; });
    // Short children keep their width, and long ones give way.
    if (natural > room) {
        share_out(line, room, &ImVec2::x, [&](Instance& c) { return Claim{least(c), c.slot.natural}; });
    }
    const auto weight = [](const Instance& child) {
        return child.weight > 0 || !child.widths.shares ? child.weight : 1;
    };
    if (sum(line, weight) > 0) {
        share_out(line, room, &ImVec2::x, [&](Instance& c) {
            return weight(c) > 0 ? Claim{least(c), unbounded, weight(c)} : Claim{c.size.x, c.size.x};
        });
    } else if (flex.justify == Justify::stretch || flex.justify == Justify::start) {
        grow(line, room - natural, &ImVec2::x,
             [&](Instance& child) { return flex.justify == Justify::stretch || child.slot.fills; });
    }
}

template <typename Visit>
void for_each_line(Group& group, const Visit& visit) {
    for (auto first = group.children.begin(); first != group.children.end();) {
        const auto last = std::find_if(first + 1, group.children.end(), [](const auto& c) { return c->starts_line; });
        visit(Line(first, last));
        first = last;
    }
}

/// The line's midline is the lowest of its children's, so that the others move down to it.
Heights line_heights(Line line, Align align) {
    Heights result;
    for (const auto& child : line) result.midline = std::max(result.midline, heights(*child, child->size.x).midline);
    float least = 0;
    for (const auto& child : line) {
        const Heights& own = child->heights;
        const float inset = align == Align::stretch && own.midline >= 0 ? std::floor(result.midline - own.midline) : 0;
        result.natural = std::max(result.natural, inset + own.natural);
        least = std::max(least, inset + own.natural - own.slack);
    }
    result.slack = result.natural - least;
    return result;
}

/// The lines of a table's row stand closer than its rows do.
float gap_between_lines(const Group& row, float gap) {
    return row.is_wrapped_table_row ? std::min(gap, row.owner.view.theme.label_gap) : gap;
}

Heights heights_of_row(Group& group, float width, float gap) {
    break_lines(group, width, gap);
    Heights result;
    std::size_t lines = 0;
    group.length = 0;
    const bool is_even = has_equal_slots(group);
    float first_count = 0;
    for_each_line(group, [&](Line line) {
        if (lines == 0) first_count = count_present(line);
        // A shorter last line keeps the slots of the first.
        const float share = is_even ? std::min(1.0F, count_present(line) / std::max(1.0F, first_count)) : 1;
        const float room =
            std::max(0.0F, (share < 1 ? std::round((width + gap) * share) - gap : width) - gaps(line, gap));
        const auto in_strip = [&](Instance& child) { return child.size.x = width_in_strip(child, width); };
        const bool all_fit = sum(line, [](Instance& child) { return child.widths.natural; }) <= room;
        if (!group.flex.scrolls || all_fit || sum(line, in_strip) <= room) share_width(line, group.flex, room);
        group.length = group.flex.indent + gaps(line, gap) + sum(line, [](Instance& child) { return child.size.x; });
        const Heights own = line_heights(line, group.flex.align);
        result = lines++ == 0 ? own : Heights{result.natural + gap_between_lines(group, gap) + own.natural};
    });
    if (!std::ranges::all_of(group.children, [](const auto& child) { return child->heights.midline >= 0; })) {
        result.midline = Heights::no_midline;
    } else if (lines == 1 && group.flex.align != Align::stretch) {
        const Heights& first = group.children.front()->heights;
        result.midline = aligned(group.flex.align, result.natural - first.natural) + first.midline;
    }
    return result;
}

void place_row(Group& group, ImVec2 size, float gap) {
    float top = 0;
    for_each_line(group, [&](Line line) {
        const Heights own = line_heights(line, group.flex.align);
        const float height = line.size() == group.children.size() ? size.y : own.natural;
        justify(line, group.flex, size.x, gap);
        for (const auto& child : line) align_in_line(*child, group.flex, top, height, own.midline);
        top += height + gap_between_lines(group, gap);
    });
}

// Columns.

Heights heights_of_column(Group& group, float width, float gap) {
    const Line column = group.children;
    group.length = gaps(column, gap) + sum(column, [&](Instance& child) {
                       child.size.x = width_in_column(child, group.flex, width);
                       return heights(child, child.size.x).natural;
                   });
    return {group.length, sum(column, [](Instance& child) { return child.heights.slack; }),
            column.size() == 1 ? column.front()->heights.midline : Heights::no_midline};
}

void share_height(Line column, const Flex& flex, float room) {
    const float natural = sum(column, [](Instance& child) { return child.size.y = child.heights.natural; });
    const bool is_short = exceeds(natural, room);
    if (!is_short && !exceeds(room, natural)) return;
    const auto least = [&](const Instance& child) {
        return child.heights.natural - (is_short ? child.heights.slack : 0);
    };
    const auto by_weight = [&](Instance& c) {
        return c.weight > 0 ? Claim{least(c), unbounded, c.weight} : Claim{c.heights.natural, c.heights.natural};
    };
    if (has_weights(column) && sum(column, [&](Instance& child) { return by_weight(child).least; }) <= room) {
        share_out(column, room, &ImVec2::y, by_weight);
    } else if (is_short) {
        share_out(column, room, &ImVec2::y, [&](Instance& c) { return Claim{least(c), c.heights.natural}; });
    } else if (flex.justify == Justify::stretch) {
        grow(column, room - natural, &ImVec2::y, [](Instance&) { return true; });
    }
}

void place_column(Group& group, ImVec2 size, float gap) {
    share_height(group.children, group.flex, size.y - gaps(group.children, gap));
    justify(group.children, group.flex, size.y, gap);
    for (const auto& child : group.children) align_in_column(*child, group.flex, size.x);
}

}  // namespace

float lead_in(const Flex& flex) { return flex.axis == Axis::horizontal ? flex.indent : 0; }

float plain_gap(const Group& group) {
    const Theme& theme = group.owner.view.theme;
    const float usual = group.flex.axis == Axis::vertical && has_labels_beside(group) ? theme.row_gap : theme.gap;
    return (group.flex.gap >= 0 ? group.flex.gap : usual) + lead_in(group.flex);
}

float width_in_column(Instance& child, const Flex& flex, float room) {
    const Widths& own = widths(child);
    return flex.align == Align::stretch || own.fills || own.spans ? room : std::min(own.natural, room);
}

float width_in_strip(Instance& child, float room) {
    // The edge of the next one stays in view, as a sign that there is more.
    const float widest = std::floor(std::min(room * 0.8F, 18 * child.view.theme.em));
    const Widths& own = widths(child);
    return std::max(own.min, std::min(own.natural, widest));
}

void align_in_column(Instance& child, const Flex& flex, float width) {
    child.offset.x = aligned(flex.align, width - child.size.x);
    child.cell_height = child.size.y;
    child.inset = 0;
}

void align_in_line(Instance& child, const Flex& flex, float top, float height, float midline) {
    const Heights& own = child.heights;
    const bool is_stretched = flex.align == Align::stretch || own.fills;
    const float fitted = std::clamp(height, own.natural - own.slack, own.natural);
    child.cell_height = is_stretched ? std::max(height, fitted) : fitted;
    child.offset.y = top + aligned(flex.align, height - child.cell_height);
    const bool keeps_height = own.midline >= 0 && !own.fills;
    child.size.y = keeps_height ? fitted : child.cell_height;
    child.inset = is_stretched && keeps_height ? std::max(0.0F, std::floor(midline - own.midline)) : 0;
}

Widths flex_widths(Group& group) {
    Widths result;
    const bool is_row = group.flex.axis == Axis::horizontal;
    if (is_row) result.min = result.natural = gaps(group.children, plain_gap(group));
    for (const auto& child : group.children) widths(*child);
    if (!is_row) line_up_columns(group);
    float tightest = result.min;
    const auto add = [&](float& total, float part) { total = is_row ? total + part : std::max(total, part); };
    for (const auto& child : group.children) {
        const Widths& own = child->widths;
        add(result.min, own.min);
        add(tightest, own.min - own.give);
        add(result.natural, is_row ? std::max(own.natural, child->column.natural) : own.natural);
        result.fills = result.fills || own.fills;
        result.shares = result.shares || own.shares;
    }
    result.give = result.min - tightest;
    const Justify justify = group.flex.justify;
    result.spans = is_row && justify != Justify::start && justify != Justify::center && justify != Justify::end;
    return result;
}

Heights flex_heights(Group& group, float width) {
    const float gap = gap_in(group);
    return group.flex.axis == Axis::horizontal ? heights_of_row(group, width, gap)
                                               : heights_of_column(group, width, gap);
}

void place_children(Group& group, ImVec2 size) {
    const float gap = gap_in(group);
    if (group.flex.axis == Axis::horizontal) {
        place_row(group, size, gap);
    } else {
        place_column(group, size, gap);
    }
}

}  // namespace ima2ui::detail
