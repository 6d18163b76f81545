#pragma once

// Whole widgets that more than one catalog binds.

#include <ima2ui/catalog.hpp>

namespace ima2ui::views {

/// For a widget whose constructor takes an argument.
template <typename Kind, typename Argument>
WidgetFactory widget_with(Argument argument) {
    return {[argument = std::move(argument)] { return std::make_unique<Kind>(argument); }};
}

/// `axis` is the property that may say "vertical".
WidgetFactory divider_widget(const char* axis);

struct TextFieldKind {
    enum class Variant : std::uint8_t { short_text, long_text, number, obscured };

    Variant variant = Variant::short_text;
    /// Of long text.
    float lines = 4;
    /// Failed checks first show when the user leaves the field, not at the first letter.
    bool is_patient = false;
};

/// For a field with `value` and `placeholder`.
WidgetFactory text_field_widget(TextFieldKind (*kind_of)(const Node&));

}  // namespace ima2ui::views
