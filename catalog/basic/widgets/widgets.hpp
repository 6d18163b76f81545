#pragma once

#include <ima2ui/catalog.hpp>

namespace ima2ui::basic {

WidgetFactory text_widget();
WidgetFactory row_widget();
WidgetFactory column_widget();
WidgetFactory list_widget();
WidgetFactory card_widget();
/// `axis` is the property that may say "vertical".
WidgetFactory divider_widget(const char* axis);
WidgetFactory tabs_widget();
WidgetFactory modal_widget();
WidgetFactory button_widget();
WidgetFactory text_field_widget();
WidgetFactory check_box_widget();
WidgetFactory choice_picker_widget();
WidgetFactory slider_widget();
WidgetFactory date_time_input_widget();

struct TextFieldKind {
    enum class Variant : std::uint8_t { short_text, long_text, number, obscured };

    Variant variant = Variant::short_text;
    /// Of long text.
    float lines = 4;
    /// Failed checks first show when the user leaves the field, not at the first letter.
    bool is_patient = false;
};

/// For another catalog's field with `value` and `placeholder`.
WidgetFactory text_field_widget(TextFieldKind (*kind_of)(const Node&));

}  // namespace ima2ui::basic
