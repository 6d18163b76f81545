#pragma once

#include "protocol/client/language.hpp"
#include "src/lang/interpreter.hpp"

namespace ima2ui::lang {

/// In a scope's variables: the name of the Form around it.
constexpr std::string_view form_variable = "@form";

/// A component's call within its statement, which its formulas keep alive.
struct Site {
    std::shared_ptr<const Statement> statement;
    const Term* call = nullptr;

    const Term& argument(std::string_view property) const { return call->labelled(property); }
    Frame frame(const Scope& scope) const { return {statement.get(), scope.variables, scope.path}; }
};

template <typename Kind, typename... Arguments>
detail::Computed computed(Arguments&&... arguments) {
    return {std::make_shared<const Kind>(std::forward<Arguments>(arguments)...)};
}

/// The components that a statement writes out, as the core has those of JSON. The surface gets those that show the
/// texts among their children.
std::vector<std::shared_ptr<const Component>> components_of(const std::shared_ptr<const Statement>& statement,
                                                            Surface& surface);

}  // namespace ima2ui::lang
