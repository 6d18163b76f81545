#include "src/lang/root.hpp"

#include "src/lang/interpreter.hpp"

namespace ima2ui::lang {

void find_root(LanguageHost& host, Surface& surface) {
    const Value& substitute = surface.program[member::kept]["root"];
    const Statement* root = peek_statement(surface, "root");
    if (root == nullptr) root = peek_statement(surface, substitute.string());
    const Value given = root != nullptr ? Interpreter(host, surface).statement(root->name.string()) : Value();
    const Element* element = referent<Element>(given);
    const std::string_view id = element != nullptr ? element->id.string() : "";
    if (surface.root_id == id) return;
    surface.root_id = id;
    host.touch(surface);
}

Value likely_root(const Surface& surface) {
    Value first_card;
    for (const auto& entry : surface.statements.members()) {
        const Component* component = Component::find(surface.components, entry.key.string());
        if (component == nullptr || (component->type() != "Stack" && component->type() != "Card")) continue;
        bool is_named = false;
        for (const auto& parent : Component::parents(surface.components, entry.key.string()).members())
            is_named = is_named || surface.statements[parent.key.string()].is_defined();
        if (is_named) continue;
        if (component->type() == "Stack") return entry.key;
        if (!first_card.is_defined()) first_card = entry.key;
    }
    return first_card;
}

}  // namespace ima2ui::lang
