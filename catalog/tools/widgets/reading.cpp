#include "catalog/tools/widgets/reading.hpp"

#include <algorithm>

#include "protocol/base/coercion.hpp"

namespace ima2ui::tools {

std::size_t visible_rows(const Node& node) {
    return static_cast<std::size_t>(std::clamp(node.number("visibleRows", 8), 1.0, 1000.0));
}

Value list_in(Node& node, std::string_view property) {
    const Value& given = node.value(property);
    if (given.is_array()) return given;
    if (!given.is_nothing()) {
        node.report(Severity::warning, property,
                    {Code::data_error, "'" + std::string(property) + "' shows nothing, since it is not a list."});
    }
    return Value::array();
}

std::optional<double> usable_number(const Value& given) {
    const std::optional<double> number = detail::to_number(given);
    return number && std::abs(*number) < 1e100 ? number : std::nullopt;
}

std::vector<ReferenceLine> reference_lines_in(Node& node, std::string_view property, LeftOut& left_out) {
    constexpr std::size_t most = 100;
    const Value given = list_in(node, property);
    const std::size_t count = left_out.limit(node, property, given.size(), most);
    std::vector<ReferenceLine> lines;
    for (std::size_t i = 0; i < count; ++i) {
        if (const auto value = usable_number(given[i].is_object() ? given[i]["value"] : given[i]))
            lines.push_back({*value, given[i]["label"], tint_in(node, property, given[i]["tone"])});
    }
    left_out.add(node, property, count - lines.size(), "each needs a number as its 'value'");
    return lines;
}

bool is_same_key(const Value& one, const Value& other) {
    if (one.kind() == other.kind()) return !one.is_nothing() && one == other;
    const auto is_key = [](const Value& value) { return value.is_string() || value.is_number(); };
    return is_key(one) && is_key(other) && one.text() == other.text();
}

bool can_select(Node& node) { return !node.check_read_only() && !node.boolean("disabled"); }

}  // namespace ima2ui::tools
