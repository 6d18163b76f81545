#pragma once

// These read A2UI properties. What they draw with is in catalog/views, which knows of no property.

#include <ima2ui/asset_hooks.hpp>

#include <algorithm>

#include "catalog/tools/widgets/reading.hpp"
#include "catalog/views/widgets.hpp"

namespace ima2ui::tools {

WidgetFactory progress_bar_widget();
WidgetFactory badge_widget();
WidgetFactory plot_widget();
WidgetFactory table_widget();
WidgetFactory tree_widget();
WidgetFactory log_widget();
WidgetFactory section_widget();
WidgetFactory color_edit_widget();
WidgetFactory vector_field_widget();
WidgetFactory label_widget();
WidgetFactory code_widget();
WidgetFactory properties_widget();
WidgetFactory grid_widget();
WidgetFactory layers_widget();
WidgetFactory pin_widget();
WidgetFactory select_widget();
WidgetFactory asset_field_widget(AssetHooks assets);

}  // namespace ima2ui::tools
