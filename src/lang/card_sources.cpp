#include "src/lang/card_sources.hpp"

#include <algorithm>

#include "src/lang/literals.hpp"

namespace ima2ui::lang {
namespace {

bool is_card_with_sources(const ComponentDefinition& definition) {
    const std::vector<Property>& properties = definition.properties;
    return definition.name == "Card" && properties.size() > 2 && properties[1].name == "variant" &&
           std::ranges::count(properties, "sources", &Property::name) > 0;
}

/// One of the two properties that an argument may turn out to be.
class CardFormula final : public detail::Formula {
public:
    CardFormula(Site site, const Property& property, const Term& term)
        : site_(std::move(site)), property_(property), term_(term) {}

    bool is_final(detail::Evaluator& evaluator) const override { return Interpreter(evaluator).has_turn_ended(); }

    Value value(detail::Evaluator& evaluator) const override {
        Interpreter interpreter(evaluator);
        const Frame frame = site_.frame(evaluator.scope());
        Value value = interpreter.export_value(interpreter.numbered(term_, frame), frame,
                                               [](const Value& /*handle*/) { return Value(nullptr); });
        if (value.is_nothing() || value.is_array() != (property_.name == "sources")) return property_.default_value;
        // The binder checks only what is written in the call.
        if (value.is_array() && interpreter.behind(term_).kind == Term::Kind::literal && interpreter.has_turn_ended()) {
            const ClientOptions& options = evaluator.environment().options;
            const detail::JsonPath top;
            detail::Report report(options.strict ? detail::Strictness::strict : detail::Strictness::tolerant,
                                  options.limits);
            check_literal(property_, value, {top, property_.name}, options, report);
            for (const Diagnostic& problem : report.take())
                interpreter.report(frame, problem.severity, {problem.code, problem.message});
        }
        return value;
    }

private:
    Site site_;
    /// The component's catalog owns it.
    const Property& property_;
    const Term& term_;
};

}  // namespace

void name_sources(Term& call, const ComponentDefinition& definition) {
    const Term& second = call.part(1);
    const bool is_list =
        second.kind == Term::Kind::array || (second.kind == Term::Kind::literal && second.value.is_array());
    if (is_list && !second.label.is_defined() && is_card_with_sources(definition)) call.parts[1].label = "sources";
}

std::optional<detail::Computed> card_argument(const Site& site, const Property& property) {
    if ((property.name != "sources" && property.name != "variant") || !is_card_with_sources(*site.call->definition))
        return std::nullopt;
    const Term& own = site.argument(property.name);
    const Term& term = own.kind != Term::Kind::absent || property.name == "variant" ? own : site.argument("variant");
    if (term.kind == Term::Kind::absent || term.kind == Term::Kind::literal) return std::nullopt;
    return computed<CardFormula>(site, property, term);
}

}  // namespace ima2ui::lang
