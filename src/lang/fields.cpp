#include "src/lang/fields.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/web_address.hpp"
#include "protocol/compile/constraints.hpp"
#include "src/lang/operators.hpp"

namespace ima2ui::lang {
namespace {

using detail::Evaluator;

bool reads_variable(const Term& term) {
    return term.kind == Term::Kind::variable || std::ranges::any_of(term.parts, reads_variable);
}

/// Whether the nearest loop or Form around a call is a loop. Nothing if the call is not within `term`.
std::optional<bool> is_repeated_in_form(const Term& term, const Term& call, bool is_repeated) {
    if (&term == &call) return is_repeated;
    if (term.kind == Term::Kind::each) is_repeated = true;
    if (term.kind == Term::Kind::component && term.definition->name == "Form") is_repeated = false;
    for (const Term& part : term.parts) {
        if (const auto found = is_repeated_in_form(part, call, is_repeated)) return found;
    }
    return std::nullopt;
}

/// Each row of a loop gives it a value, and all give it one name. Under that name they would overwrite one another.
bool shares_its_name(const Site& site) {
    return reads_variable(site.argument("value")) && !reads_variable(site.argument("name")) &&
           is_repeated_in_form(site.statement->term, *site.call, false) == true;
}

std::optional<Pointer> place_of_field(Interpreter& interpreter, const Site& site, const Frame& frame) {
    if (auto bound = interpreter.place_of(site.argument("value"), frame)) return bound;
    if (shares_its_name(site)) return std::nullopt;
    const std::string name = interpreter.data(site.argument("name"), frame).text();
    const Value& form = frame.variables[form_variable];
    return (form.string().empty() ? Pointer() : Pointer() / form) /
           (name.empty() ? referent<Element>(site.call->value)->id : Value(name));
}

/// For a group of boxes or switches: true or false for each item's name.
void add_ticks(Value& ticks, Interpreter& interpreter, const Value& items) {
    if (!interpreter.budget().spend()) return;
    for (const Value& item : items.items()) add_ticks(ticks, interpreter, item);
    const Element* element = referent<Element>(items);
    if (element == nullptr) return;
    const Value name = interpreter.property(*element, "name");
    if (name.is_string()) ticks.set(name, is_true(interpreter.property(*element, "defaultChecked")));
}

Value value_of_field(Interpreter& interpreter, const Site& site, const Frame& frame) {
    const std::optional<Pointer> place = place_of_field(interpreter, site, frame);
    Value value = place ? interpreter.state((*place)[0]) : Value();
    for (std::size_t i = 1; place && i < place->size(); ++i) value = Value(detail::child_at(value, (*place)[i]));
    if (value.is_defined())
        return interpreter.export_value(value, frame, [](const Value& /*handle*/) { return Value(nullptr); });
    for (const std::string_view fallback : {"value", "defaultValue"}) {
        value = interpreter.data(site.argument(fallback), frame);
        if (!value.is_nothing()) return value;
    }
    const auto& properties = site.call->definition->properties;
    Value ticks;
    if (std::ranges::find(properties, "value", &Property::name)->type == Type::object)
        add_ticks(ticks, interpreter, interpreter.evaluate(site.argument("items"), frame));
    return ticks;
}

bool is_empty(const Value& value) {
    return value.is_nothing() || value == "" || ((value.is_array() || value.is_object()) && value.size() == 0);
}

bool has_no_tick(const Value& value) {
    for (const auto& member : value.members()) {
        if (member.value != false) return false;
    }
    return value.is_object();
}

bool has_space(std::string_view text) { return std::ranges::any_of(text, detail::is_space); }

bool is_email(std::string_view text) {
    const std::size_t at = text.find('@');
    if (at == 0 || at == std::string_view::npos || at != text.rfind('@') || has_space(text)) return false;
    const std::size_t dot = text.find('.', at + 2);
    return dot != std::string_view::npos && dot + 1 < text.size();
}

/// It has a scheme and a host, which "localhost:80" has not.
bool is_url(std::string_view text) {
    text = detail::trimmed(text);
    const std::string_view scheme = detail::uri_scheme(text);
    if (scheme.starts_with("http")) return detail::is_web_url(text);
    const std::string_view rest = text.substr(scheme.size());
    return !scheme.empty() && rest.starts_with("://") && rest.size() > 3 && rest.find_first_of("/?# ", 3) != 3;
}

/// What the user is told, or nothing if the rule holds. The value is not empty.
std::string objection(std::string_view rule, const Value& bound, const Value& value, Evaluator& evaluator) {
    // A slider's value is a list.
    const std::optional<double> number = detail::to_number(value.is_array() ? value[0] : value);
    const auto length = static_cast<double>(detail::utf16_length(value.string()));
    const double limit = as_number(bound);
    const Words& words = evaluator.environment().options.words;
    const auto with_limit = [&](const std::string& pattern) { return fill_in(pattern, {Value(limit).text()}); };
    if (rule == "required" && has_no_tick(value)) return words.choose_one;
    if (rule == "email" && !is_email(value.string())) return words.enter_email;
    if (rule == "url" && !is_url(value.string())) return words.enter_address;
    if (rule == "numeric" && !number) return words.enter_number;
    if (rule == "min" && number && *number < limit) return with_limit(words.at_least);
    if (rule == "max" && number && *number > limit) return with_limit(words.at_most);
    if (!value.is_string()) return {};
    if (rule == "minLength" && length < limit) return with_limit(words.at_least_characters);
    if (rule == "maxLength" && length > limit) return with_limit(words.at_most_characters);
    if (rule != "pattern" || !bound.is_string()) return {};
    const Result<bool> matches = detail::match_regex(bound.string(), value.string(), evaluator.environment().options);
    if (!matches) {
        // A pattern that is wrong must not lock the form, but a value that could not be checked must not pass.
        const bool is_invalid = matches.error().code == Code::expression_error;
        evaluator.report(is_invalid ? Severity::warning : Severity::error, matches.error());
        if (!is_invalid) return words.not_checked;
    }
    return matches && !*matches ? words.wrong_form : "";
}

class FieldFormula : public detail::Formula {
public:
    explicit FieldFormula(Site site) : site_(std::move(site)) {}

    Value value(Evaluator& evaluator) const override {
        Interpreter interpreter(evaluator);
        return value_of_field(interpreter, site_, site_.frame(evaluator.scope()));
    }

    std::optional<Pointer> target(Evaluator& evaluator) const override {
        Interpreter interpreter(evaluator);
        return place_of_field(interpreter, site_, site_.frame(evaluator.scope()));
    }

    bool is_final(Evaluator& evaluator) const override { return Interpreter(evaluator).has_turn_ended(); }

protected:
    Site site_;
};

class RulesFormula final : public FieldFormula {
public:
    using FieldFormula::FieldFormula;

    Value value(Evaluator& evaluator) const override {
        const auto failure = [](std::string_view message) {
            return Value::object({{"valid", false}, {"message", message}});
        };
        const Value value = FieldFormula::value(evaluator);
        const Value rules = Interpreter(evaluator).data(site_.argument("rules"), site_.frame(evaluator.scope()));
        if (is_empty(value))
            return is_true(rules["required"]) ? failure(evaluator.environment().options.words.required) : true;
        for (const auto& [rule, bound] : rules.members()) {
            if (bound.is_nothing() || bound == false) continue;
            const std::string message = objection(rule.string(), bound, value, evaluator);
            if (!message.empty()) return failure(message);
        }
        return true;
    }
};

}  // namespace

bool is_field(const ComponentDefinition& definition) {
    const auto has = [&](std::string_view name) {
        return std::ranges::count(definition.properties, name, &Property::name) > 0;
    };
    return has("rules") && has("name") && has("value");
}

detail::Computed field_value(const Site& site) { return computed<FieldFormula>(site); }

detail::Computed field_check(const Site& site) { return computed<RulesFormula>(site); }

}  // namespace ima2ui::lang
