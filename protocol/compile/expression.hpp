#pragma once

#include <ima2ui/catalog_definition.hpp>

#include "protocol/base/pointer.hpp"

namespace ima2ui::detail {

struct Expr;
class Formula;

struct Literal {
    Value value;
};

struct Binding {
    Pointer path;
};

struct ArrayOf {
    std::vector<Expr> items;
};

struct ObjectOf {
    /// An array, with a key for each value.
    Value keys = Value::array();
    std::vector<Expr> values;
};

/// A format string, parsed.
struct Concatenation {
    std::vector<Expr> parts;
};

/// `@index`.
struct RowIndex {
    ObjectOf args;
};

struct Call {
    Value name;
    std::shared_ptr<const CatalogDefinition> catalog;
    /// Null if the catalog does not know it.
    const FunctionDefinition* function = nullptr;
    ObjectOf args;
};

/// An expression of a language.
struct Computed {
    std::shared_ptr<const Formula> formula;
};

/// A property's value, compiled. It is the same for every dialect.
struct Expr {
    std::variant<Literal, Binding, ArrayOf, ObjectOf, Concatenation, RowIndex, Call, Computed> node;

    template <typename Node>
    const Node* as() const {
        return std::get_if<Node>(&node);
    }
};

/// What an `action` property holds, behind a handle: an event for the agent (an object with `name`, `context` and
/// `userMessage`), or a call.
struct CompiledAction {
    enum class Kind : std::uint8_t { event, call };
    Kind kind = Kind::event;
    Expr expression;
};

}  // namespace ima2ui::detail
