#pragma once

// What a model may write, and where. The prompt, the grammar and the schema all ask here, so that they agree.

#include "src/agent/setup.hpp"

namespace ima2ui::agent {

/// A component or a function, and the catalog that a reply finds it in.
template <typename Definition>
struct Offered {
    const Definition* definition;
    const CatalogDefinition* catalog;
};

/// Those that a surface of the first catalog can use. Of two with one name, the first hides the second.
std::vector<Offered<ComponentDefinition>> offered_components(const Setup& setup);
std::vector<Offered<FunctionDefinition>> offered_functions(const Setup& setup);

/// The model may have the renderer run it, in a message or a statement of its own.
bool is_called_directly(const FunctionDefinition& function, const Setup& setup);
/// A call of it may stand for a value of that type.
bool gives(const FunctionDefinition& function, Type type);
/// A call of it may be what a press does.
bool serves_as_action(const FunctionDefinition& function);
/// It judges its first argument, `value`.
bool serves_as_check(const FunctionDefinition& function);

/// The component that sets its children one under another, and the one for plain text. Null if there is none.
const ComponentDefinition* column_of(const CatalogDefinition& catalog);
const ComponentDefinition* text_of(const CatalogDefinition& catalog);

/// The share of a Row or a Column that most components take.
bool is_weight(const Property& property);
bool takes_checks(const ComponentDefinition& component);
/// The types that belong in a property whose description is no sentence but a list of them, such as "Icon | Image".
std::vector<std::string> kinds_named_by(const Property& property);
/// No list allows every name.
bool is_allowed(const std::optional<std::vector<std::string>>& names, std::string_view name);
/// Whether both components allow it. A null parent is the surface.
bool may_hold(const ComponentDefinition* parent, const ComponentDefinition& child);

}  // namespace ima2ui::agent
