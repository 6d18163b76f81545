#pragma once

// These read A2UI properties. What they draw with is in catalog/views, which knows of no property.

#include <algorithm>

#include "catalog/views/widgets.hpp"

namespace ima2ui::tools {

using namespace views;

WidgetFactory progress_bar_widget();
WidgetFactory badge_widget();
WidgetFactory plot_widget();
WidgetFactory table_widget();
WidgetFactory tree_widget();
WidgetFactory log_widget();
WidgetFactory section_widget();
WidgetFactory color_edit_widget();
WidgetFactory vector_field_widget();

inline std::size_t visible_rows(const Node& node) {
    return static_cast<std::size_t>(std::clamp(node.number("visibleRows", 8), 1.0, 1000.0));
}

/// A property that should be a list. Anything else counts as an empty one, and is reported unless it is still to come.
inline Value list_in(Node& node, std::string_view property) {
    const Value& given = node.value(property);
    if (given.is_array()) return given;
    if (!given.is_nothing()) {
        node.report(Severity::warning, property,
                    {Code::data_error, "'" + std::string(property) + "' shows nothing, since it is not a list."});
    }
    return Value::array();
}

}  // namespace ima2ui::tools
