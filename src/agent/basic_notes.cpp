#include "src/agent/basic_notes.hpp"

#include <algorithm>

namespace ima2ui::agent {
namespace {

struct BasicNote {
    std::string_view name;
    std::string_view text;
};

/// The sizes are those of the Image widget, for text of 17 pixels.
constexpr std::array<BasicNote, 11> basic_notes{{
    {"Text", "Markdown."},
    {"Image",
     "Height in px: icon 25, avatar 40, small 105, header 210, medium up to 340, large up to 545. In a Row, small is "
     "50 wide, medium 70, large 200. Without fit it shows whole, but avatar and header crop."},
    {"Row", "When narrow, its texts wrap, then the Row itself. A template's Rows line up as a table."},
    {"ChoicePicker", "value lists those picked."},
    {"DateTimeInput", "ISO 8601. With neither enabled, it follows the value."},
    {"Modal", "A dialog."},
    {"Button", "Disabled while a check fails."},
    {"regex", "ECMAScript; no lookbehind or nested repeats."},
    {"formatString", "Fills in each ${/path}, or ${key} of an item."},
    {"formatCurrency", "ISO 4217."},
    {"formatDate", "As in \"MMM d, h:mm a\"."},
}};

std::string note_on(std::string_view name) {
    const auto found = std::ranges::find(basic_notes, name, &BasicNote::name);
    return found != basic_notes.end() ? std::string(found->text) : "";
}

/// Basic's bounds and formats are those that anyone would expect, such as one tab at least.
void drop_basic_details(std::vector<Property>& properties, const std::vector<Property>& basic) {
    for (Property& property : properties) {
        const auto original = std::ranges::find_if(basic, [&](const Property& other) {
            return other.name == property.name && other.type == property.type &&
                   other.description == property.description && other.minimum == property.minimum;
        });
        if (original == basic.end()) continue;
        property.description.clear();
        property.format.clear();
        property.minimum = Property().minimum;
        drop_basic_details(property.parts, original->parts);
    }
}

}  // namespace

ComponentDefinition BasicNotes::for_prompt(ComponentDefinition component) const {
    const ComponentDefinition* original = basic_.find_component(component.name);
    if (original == nullptr || original->description != component.description) return component;
    component.description = note_on(component.name);
    drop_basic_details(component.properties, original->properties);
    for (Property& property : component.properties) {
        // The published default is "fill", which we apply only where it is written.
        if (property.name == "fit") property.default_value = {};
    }
    return component;
}

FunctionDefinition BasicNotes::for_prompt(FunctionDefinition function) const {
    const FunctionDefinition* original = basic_.find_function(function.name);
    if (original == nullptr || original->description != function.description) return function;
    function.description = note_on(function.name);
    drop_basic_details(function.parameters.parts, original->parameters.parts);
    return function;
}

}  // namespace ima2ui::agent
