#pragma once

#include <ima2ui/value.hpp>

#include <vector>

namespace ima2ui {
struct ComponentDefinition;
}

namespace ima2ui::lang {

enum class Operator : std::uint8_t {
    none,
    either,
    both,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    member,
    index,
};

/// A part of a statement.
struct Term {
    enum class Kind : std::uint8_t {
        literal,
        /// `value` is the name of a statement, of a state with its '$', or of a loop's variable.
        name,
        state,
        variable,
        array,
        object,
        /// Its parts are joined from left to right, so that a long sum is no deep tree.
        chain,
        negative,
        negation,
        ternary,
        /// `value` is what is called. The binder makes it one of the kinds that follow.
        call,
        /// `value` is a handle to an Element. Each part's label is its property.
        component,
        /// `value` is the function's name.
        builtin,
        catalog_function,
        /// `value` is the variable's name, and the parts are the array and the template.
        each,
        /// `Action(…)`, and its steps.
        action,
        run,
        set,
        reset,
        to_assistant,
        open_url,
        catalog_step,
        /// Only a whole statement can be one of these two.
        query,
        mutation,
        /// What has not been written yet, or was wrong. An array leaves it out.
        absent,
    };

    Kind kind = Kind::absent;
    /// In a chain, what joins it to the parts before it.
    Operator joint = Operator::none;
    /// An argument without which its component is left out.
    bool is_needed = false;
    /// A name at the very end of the text, which may be the start of a longer one.
    bool may_grow = false;
    Value value{};
    /// Its key in an object, or its name as an argument.
    Value label{};
    std::vector<Term> parts{};
    /// Of a component. The surface's catalog owns it.
    const ComponentDefinition* definition = nullptr;

    bool is_tool_call() const { return kind == Kind::query || kind == Kind::mutation; }
    /// An absent term past the end.
    const Term& part(std::size_t index) const;
    const Term& labelled(std::string_view name) const;
};

inline const Term& Term::part(std::size_t index) const {
    static const Term absent;
    return index < parts.size() ? parts[index] : absent;
}

inline const Term& Term::labelled(std::string_view name) const {
    std::size_t index = 0;
    while (index < parts.size() && parts[index].label.string() != name) ++index;
    return part(index);
}

}  // namespace ima2ui::lang
