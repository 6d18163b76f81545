#include "src/lang/arguments.hpp"

#include "protocol/base/coercion.hpp"
#include "src/lang/literals.hpp"

namespace ima2ui::lang {

std::vector<const Property*> parameters_of(const FunctionDefinition& function, Dialect dialect) {
    std::vector<const Property*> parameters;
    for (const Property& parameter : function.parameters.parts) {
        if (parameter.exists_in(dialect)) parameters.push_back(&parameter);
    }
    return parameters;
}

Result<Value> as_argument(const Property& parameter, const Value& value, const ClientOptions& options) {
    const bool takes_number = detail::kind_of(parameter.type) == Value::Kind::number;
    if (value.is_nothing() || (takes_number && value == "")) return parameter.default_value;
    const Value given = parameter.type == Type::string && value.is_number() ? Value(value.text()) : value;
    const Value number = takes_number ? detail::to_exact_number(value) : Value();
    const detail::JsonPath top;
    detail::Report report(detail::Strictness::strict, options.limits);
    check_literal(parameter, number.is_defined() ? number : given, {top, parameter.name}, options, report);
    const std::vector<Diagnostic> problems = report.take();
    if (!problems.empty()) return Error{problems[0].code, problems[0].message};
    return with_inner_defaults(parameter, given);
}

}  // namespace ima2ui::lang
