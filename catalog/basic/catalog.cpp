#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/basic_definition.hpp>

#include "catalog/basic/media/media_widgets.hpp"
#include "catalog/basic/widgets/widgets.hpp"

namespace ima2ui {

Catalog basic_catalog() {
    Catalog catalog(basic_definition());
    catalog.bind("Text", basic::text_widget());
    catalog.bind("Row", basic::row_widget());
    catalog.bind("Column", basic::column_widget());
    catalog.bind("List", basic::list_widget());
    catalog.bind("Card", basic::card_widget());
    catalog.bind("Divider", basic::divider_widget("axis"));
    catalog.bind("Tabs", basic::tabs_widget());
    catalog.bind("Modal", basic::modal_widget());
    catalog.bind("Button", basic::button_widget());
    catalog.bind("TextField", basic::text_field_widget());
    catalog.bind("CheckBox", basic::check_box_widget());
    catalog.bind("ChoicePicker", basic::choice_picker_widget());
    catalog.bind("Slider", basic::slider_widget());
    catalog.bind("DateTimeInput", basic::date_time_input_widget());
    basic::bind_media_widgets(catalog);
    return catalog;
}

}  // namespace ima2ui
