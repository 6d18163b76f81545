#include "protocol/compile/obscured.hpp"

#include <algorithm>

namespace ima2ui::detail {

const char* obscuring_word(const Value& property) {
    const std::string_view name = property.string();
    return name == "variant" ? "obscured" : name == "type" ? "password" : nullptr;
}

const Prop* value_prop(const Component& component) {
    const auto found = std::ranges::find(component.props, Value("value"), &Prop::name);
    return found != component.props.end() ? &*found : nullptr;
}

bool is_written_as_obscured(const Value& source) {
    return source["variant"] == "obscured" || source["type"] == "password";
}

bool may_be_obscured(const Component& component) {
    if (component.definition == nullptr) return is_written_as_obscured(component.source);
    return std::ranges::any_of(component.props, [&](const Prop& prop) {
        const char* word = obscuring_word(prop.name);
        if (word == nullptr) return false;
        const auto* literal = prop.value.as<Literal>();
        return literal != nullptr ? literal->value.string() == word : value_prop(component) != nullptr;
    });
}

}  // namespace ima2ui::detail
