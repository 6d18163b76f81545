#include <ima2ui/function.hpp>

#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui {

double Args::number(std::string_view name, double fallback) const {
    return detail::to_number(values_[name]).value_or(fallback);
}

Error Args::error(std::string_view name, std::string_view problem) {
    return {Code::execution_error, "Argument " + detail::quote(name) + " " + std::string(problem) + "."};
}

FunctionDefinition& FunctionDefinition::returns(Type type) {
    return_type = type;
    return *this;
}

FunctionDefinition& FunctionDefinition::callers(Callers allowed) {
    allowed_callers = allowed;
    return *this;
}

FunctionDefinition& FunctionDefinition::needs_user_activation() {
    requires_user_activation = true;
    return *this;
}

FunctionDefinition& FunctionDefinition::needs_approval() {
    requires_approval = true;
    return *this;
}

FunctionDefinition& FunctionDefinition::runs(std::function<Result<Value>(const Args&)> implementation) {
    body = std::move(implementation);
    return *this;
}

FunctionDefinition& FunctionDefinition::answers_later(std::function<void(const Args&, Reply)> implementation) {
    deferred_body = std::move(implementation);
    return *this;
}

}  // namespace ima2ui
