#pragma once

#include <ima2ui/limits.hpp>

#include <set>
#include <string>

#include "src/lang/term.hpp"

namespace ima2ui::lang {

/// Turns what OpenUI stores beside a reply into a data model. It is an object, or a list that starts with one:
/// `{"$state": 1, "field": {"value": 2}, "form": {"field": {"value": 3, "componentType": "Chips"}}}`.
class StoredValues {
public:
    /// For each statement of the reply, since a value does not say what kind of field it came from.
    void note_statement(std::string_view text, const Limits& limits);
    /// Undefined if the context has no such object.
    Value data_of(const Value& context) const;
    /// Whether a member of that data is a form, of which the context may have only some fields.
    static bool is_form(const Value& context, std::string_view name);
    static bool is_state(const Value& context, std::string_view name);
    /// Whether the reply has given the state of that name the default null.
    bool starts_as_null(std::string_view name) const { return null_states_.contains(name); }

private:
    void note_dates(const Term& term);
    Value value_of(std::string_view name, const Value& stored) const;

    /// The names of the DatePickers, and of the states that they are given.
    std::set<std::string, std::less<>> dates_;
    std::set<std::string, std::less<>> null_states_;
};

}  // namespace ima2ui::lang
