#pragma once

#include <ima2ui/catalog.hpp>

namespace ima2ui::basic {

WidgetFactory text_widget();
WidgetFactory row_widget();
WidgetFactory column_widget();
WidgetFactory list_widget();
WidgetFactory card_widget();
WidgetFactory divider_widget();
WidgetFactory tabs_widget();
WidgetFactory modal_widget();
WidgetFactory button_widget();
WidgetFactory text_field_widget();
WidgetFactory check_box_widget();
WidgetFactory choice_picker_widget();
WidgetFactory slider_widget();
WidgetFactory date_time_input_widget();

}  // namespace ima2ui::basic
