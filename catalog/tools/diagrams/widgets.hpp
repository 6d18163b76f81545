#pragma once

#include <ima2ui/catalog.hpp>

namespace ima2ui::tools {

WidgetFactory graph_widget();
WidgetFactory timeline_widget();
WidgetFactory curve_widget();

}  // namespace ima2ui::tools
