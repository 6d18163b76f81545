#pragma once

#include "catalog/views/widgets.hpp"

namespace ima2ui::basic {

using namespace views;

WidgetFactory text_widget();
WidgetFactory row_widget();
WidgetFactory column_widget();
WidgetFactory list_widget();
WidgetFactory card_widget();
WidgetFactory tabs_widget();
WidgetFactory modal_widget();
WidgetFactory button_widget();
WidgetFactory check_box_widget();
WidgetFactory choice_picker_widget();
WidgetFactory slider_widget();
WidgetFactory date_time_input_widget();
WidgetFactory icon_widget();
WidgetFactory image_widget();
WidgetFactory player_widget(Playback::Kind kind);

}  // namespace ima2ui::basic
