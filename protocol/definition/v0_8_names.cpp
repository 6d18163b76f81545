#include "protocol/definition/v0_8_names.hpp"

#include <array>

namespace ima2ui::detail::v0_8 {

namespace {

struct Rename {
    std::string_view type;
    std::string_view before;
    std::string_view after;
};

constexpr std::array<Rename, 17> renames{{
    {"Text", "usageHint", "variant"},
    {"Image", "usageHint", "variant"},
    {"Image", "altText", "description"},
    {"Row", "distribution", "justify"},
    {"Row", "alignment", "align"},
    {"Column", "distribution", "justify"},
    {"Column", "alignment", "align"},
    {"List", "alignment", "align"},
    {"Tabs", "tabItems", "tabs"},
    {"Modal", "entryPointChild", "trigger"},
    {"Modal", "contentChild", "content"},
    {"TextField", "text", "value"},
    {"TextField", "textFieldType", "variant"},
    {"MultipleChoice", "selections", "value"},
    {"MultipleChoice", "variant", "displayStyle"},
    {"Slider", "minValue", "min"},
    {"Slider", "maxValue", "max"},
}};

}  // namespace

std::string_view component_name(std::string_view old_type) {
    return old_type == "MultipleChoice" ? "ChoicePicker" : old_type;
}

std::string_view property_name(std::string_view old_type, std::string_view old_property) {
    for (const Rename& rename : renames) {
        if (rename.type == old_type && rename.before == old_property) return rename.after;
    }
    return old_property;
}

std::string_view old_component_name(std::string_view type) { return type == "ChoicePicker" ? "MultipleChoice" : type; }

std::string_view old_property_name(std::string_view old_type, std::string_view property) {
    for (const Rename& rename : renames) {
        if (rename.type == old_type && rename.after == property) return rename.before;
    }
    return property;
}

}  // namespace ima2ui::detail::v0_8
