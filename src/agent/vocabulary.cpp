#include "src/agent/vocabulary.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "protocol/definition/spelling.hpp"

namespace ima2ui::agent {
namespace {

template <typename Definition>
std::vector<Offered<Definition>> offered(
    const Setup& setup, const std::vector<std::shared_ptr<const Definition>>& (CatalogDefinition::*list)() const) {
    std::vector<Offered<Definition>> found;
    std::set<std::string_view> names;
    for (const CatalogDefinition& catalog : setup.catalogs) {
        for (const auto& definition : (catalog.*list)()) {
            if (names.insert(definition->name).second) found.push_back({definition.get(), &catalog});
        }
        // There a surface has one catalog.
        if (!detail::is_v1(setup.dialect) || setup.has_statements()) break;
    }
    return found;
}

}  // namespace

std::vector<Offered<ComponentDefinition>> offered_components(const Setup& setup) {
    return offered(setup, &CatalogDefinition::components);
}

std::vector<Offered<FunctionDefinition>> offered_functions(const Setup& setup) {
    return offered(setup, &CatalogDefinition::functions);
}

bool is_called_directly(const FunctionDefinition& function, const Setup& setup) {
    return detail::is_v1(setup.dialect) && !setup.has_statements() &&
           function.allowed_callers != Callers::renderer_only && !function.requires_user_activation;
}

bool gives(const FunctionDefinition& function, Type type) {
    const Type given = function.return_type;
    if (function.allowed_callers == Callers::agent_only || function.requires_user_activation) return false;
    if (given == Type::nothing || given == Type::validation_result) return false;
    return given == type || given == Type::any || (given == Type::integer && type == Type::number);
}

bool serves_as_action(const FunctionDefinition& function) {
    return function.allowed_callers != Callers::agent_only &&
           (function.return_type == Type::nothing || function.requires_user_activation);
}

bool serves_as_check(const FunctionDefinition& function) {
    const std::vector<Property>& parameters = function.parameters.parts;
    // A catalog of v0.9 has its checks return booleans.
    const bool judges = function.return_type == Type::validation_result || function.return_type == Type::boolean;
    return judges && function.allowed_callers != Callers::agent_only && !function.requires_user_activation &&
           !parameters.empty() && parameters[0].name == "value" &&
           (parameters[0].is_dynamic || parameters[0].type == Type::any);
}

const ComponentDefinition* column_of(const CatalogDefinition& catalog) {
    const ComponentDefinition* column = catalog.find_component("Column");
    return column != nullptr ? column : catalog.find_component("Stack");
}

const ComponentDefinition* text_of(const CatalogDefinition& catalog) {
    // OpenUI's library has a Text too, which is a part of its cards.
    const ComponentDefinition* text = catalog.find_component("TextContent");
    return text != nullptr ? text : catalog.find_component("Text");
}

bool is_weight(const Property& property) {
    return property.name == "weight" && property.type == Type::number && !property.is_required;
}

bool takes_checks(const ComponentDefinition& component) {
    return std::ranges::count(component.properties, Type::checks, &Property::type) > 0;
}

std::vector<std::string> kinds_named_by(const Property& property) {
    const std::string& text = property.description;
    const bool takes_components = property.type == Type::child || property.type == Type::children ||
                                  property.type == Type::any || property.type == Type::array;
    std::vector<std::string> kinds;
    if (!takes_components || text.ends_with('.') || std::ranges::count(text, ' ') != 2 * std::ranges::count(text, '|'))
        return kinds;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (word != "|") kinds.push_back(word);
    }
    return kinds;
}

bool is_allowed(const std::optional<std::vector<std::string>>& names, std::string_view name) {
    return !names || std::ranges::count(*names, name) > 0;
}

bool may_hold(const ComponentDefinition* parent, const ComponentDefinition& child) {
    return is_allowed(child.allowed_parents, parent != nullptr ? parent->name : "Surface") &&
           (parent == nullptr || is_allowed(parent->allowed_children, child.name));
}

}  // namespace ima2ui::agent
