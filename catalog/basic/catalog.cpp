#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/basic_definition.hpp>

#ifdef IMGUI_DISABLE

ima2ui::Catalog ima2ui::basic_catalog() { return Catalog(basic_definition()); }

#else

#include "catalog/basic/widgets/widgets.hpp"

namespace ima2ui {
namespace {

views::TextFieldKind basic_field_kind(const Node& node) {
    using Variant = views::TextFieldKind::Variant;
    const Value& name = node.value("variant");
    if (name == "longText") return {Variant::long_text};
    if (name == "number") return {Variant::number};
    return {name == "obscured" ? Variant::obscured : Variant::short_text};
}

}  // namespace

Catalog basic_catalog() {
    Catalog catalog(basic_definition());
    catalog.bind("Text", basic::text_widget());
    catalog.bind("Row", basic::row_widget());
    catalog.bind("Column", basic::column_widget());
    catalog.bind("List", basic::list_widget());
    catalog.bind("Card", basic::card_widget());
    catalog.bind("Divider", views::divider_widget("axis"));
    catalog.bind("Tabs", basic::tabs_widget());
    catalog.bind("Modal", basic::modal_widget());
    catalog.bind("Button", basic::button_widget());
    catalog.bind("TextField", views::text_field_widget(basic_field_kind));
    catalog.bind("CheckBox", basic::check_box_widget());
    catalog.bind("ChoicePicker", basic::choice_picker_widget());
    catalog.bind("Slider", basic::slider_widget());
    catalog.bind("DateTimeInput", basic::date_time_input_widget());
    catalog.bind("Icon", basic::icon_widget());
    catalog.bind("Image", basic::image_widget());
    catalog.bind("Video", basic::player_widget(Playback::Kind::video));
    catalog.bind("AudioPlayer", basic::player_widget(Playback::Kind::sound));
    return catalog;
}

}  // namespace ima2ui

#endif
