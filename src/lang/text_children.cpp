#include "src/lang/text_children.hpp"

#include <algorithm>

#include "src/lang/components.hpp"
#include "src/lang/literals.hpp"

namespace ima2ui::lang {
namespace {

/// In a scope's variables.
constexpr std::string_view text_variable = "@text";

class TextFormula final : public detail::Formula {
public:
    Value value(detail::Evaluator& evaluator) const override { return evaluator.scope().variables[text_variable]; }
};

Value id_of_text_child(const ComponentDefinition& kind) { return "@" + kind.name; }

/// An item's label and its value are both the text, but a second line would only repeat it.
bool takes_the_text(const Property& property) {
    return property.type == Type::string && (is_needed(property) || property.name == "label") &&
           property.name != "description" && property.name != "details";
}

bool can_be_made_of_text(const ComponentDefinition& kind) {
    const auto needs_more = [](const Property& property) {
        return is_needed(property) && property.type != Type::string;
    };
    return std::ranges::any_of(kind.properties, takes_the_text) && std::ranges::none_of(kind.properties, needs_more);
}

}  // namespace

const ComponentDefinition* text_child_kind(const CatalogDefinition& catalog, const Property& slot) {
    if (slot.type != Type::children && slot.type != Type::child) return nullptr;
    // A slot that takes data too names the components that belong there.
    const bool names_kinds = slot.is_open && !slot.description.empty();
    const ComponentDefinition* kind = nullptr;
    if (names_kinds) {
        if (slot.type == Type::children)
            kind = catalog.find_component(std::string_view(slot.description).substr(0, slot.description.find(' ')));
    } else {
        kind = catalog.find_component("TextContent");
        if (kind == nullptr) kind = catalog.find_component("Text");
    }
    return kind != nullptr && can_be_made_of_text(*kind) ? kind : nullptr;
}

void add_text_child(Surface& surface, const ComponentDefinition& kind) {
    const Value id = id_of_text_child(kind);
    if (Component::find(surface.components, id.string()) != nullptr) return;
    auto component = std::make_shared<Component>();
    component->id = id;
    component->source = Value::object({{"id", id}, {"component", kind.name}});
    component->dialect = surface.dialect;
    component->line = surface.line;
    component->definition = &kind;
    component->catalog = surface.catalog;
    for (const Property& property : kind.properties) {
        if (takes_the_text(property)) component->props.push_back({property.name, {computed<TextFormula>()}});
    }
    Component::store_unlisted(surface.components, component);
}

Value with_text_children(const Value& value, const ComponentDefinition& kind, const Frame& frame,
                         Interpreter& interpreter) {
    // `$note && Card(…)` gives the empty text, which is meant as nothing.
    if (value == "") return nullptr;
    if (value.is_string() || value.is_number()) {
        interpreter.budget().spend(sizeof(LangHandle) / sizeof(Value));
        interpreter.note_components();
        const Value text = value.is_string() ? value : Value(value.text());
        return handle_to(Element{id_of_text_child(kind), Value::object({{text_variable, text}}), frame.path});
    }
    Value result = value;
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
        if (value[i].is_handle()) continue;
        if (!interpreter.budget().spend()) break;
        if (Value item = with_text_children(value[i], kind, frame, interpreter); !item.same(value[i]))
            result.edit(i) = std::move(item);
    }
    return result;
}

}  // namespace ima2ui::lang
