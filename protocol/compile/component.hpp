#pragma once

#include <ima2ui/surface.hpp>

#include "protocol/compile/expression.hpp"

namespace ima2ui::detail {

/// A component repeated for each item of a collection.
struct Template {
    Value component_id;
    Pointer path;
};

/// A place for children: a property, or a part of one, such as "tabs/0/child".
struct Slot {
    std::string name;
    /// An array of ids, a template, or what gives components when it is evaluated.
    std::variant<Value, Template, Computed> source;

    /// An array of the ids that it is known to name before it is evaluated.
    Value ids() const;
};

struct Prop {
    Value name;
    Expr value;
    /// It holds children or an action, which a dump leaves out.
    bool is_structural = false;
};

struct Check {
    Expr condition;
    Expr message;
};

/// A component, compiled on arrival and never changed.
struct Component : std::enable_shared_from_this<Component> {
    Value id;
    Value source;
    Dialect dialect = Dialect::v0_9;
    /// Where it came from: the message's line, and its position in `components`.
    std::size_t line = 0;
    std::size_t position = 0;
    /// A language made it, so `source` is no part of a message, and only evaluating tells its children.
    bool is_computed = false;
    /// Null for a component that could not be understood, which is drawn as a placeholder.
    const ComponentDefinition* definition = nullptr;
    /// Owns the definition.
    std::shared_ptr<const CatalogDefinition> catalog;
    /// These three are in the order of the definition.
    std::vector<Prop> props;
    std::vector<Slot> slots;
    std::vector<Check> checks;

    std::string_view type() const { return source["component"].string(); }
    /// "/components/<position>/<property>".
    std::string pointer_to(std::string_view property) const;
    Diagnostic problem(std::string_view property, Severity severity, const Error& error) const;
    /// The slot that names a child, or null.
    const Slot* slot_naming(const Value& child_id) const;

    static const Component* find(const ComponentTable& table, std::string_view id);
    /// An object whose keys are the components that name this id as a child, or once did.
    static const Value& parents(const ComponentTable& table, std::string_view id);
    /// An object whose keys are the ids of the components that may be obscured fields, or once were. Mostly undefined.
    static const Value& obscured(const ComponentTable& table) { return table.obscured_; }
    static std::array<Value, 3> storage(const ComponentTable& table) {
        return {table.compiled_, table.parents_, table.named_};
    }
    static void insert(ComponentTable& table, const std::shared_ptr<const Component>& component);
    /// `insert` in steps: `link` makes `id` a parent of a run of children, and `store` comes last.
    static void link(ComponentTable& table, const Value& id, const Value& children, std::size_t first, std::size_t end);
    static void store(ComponentTable& table, const std::shared_ptr<const Component>& component);

    /// The rest are for a language. A change to `name` has `dependent` looked at again, as a parent would be.
    static void add_dependent(ComponentTable& table, std::string_view name, const Value& dependent);
    static void erase(ComponentTable& table, const Value& id) { table.compiled_.set(id, Value()); }
    static const Value& names(const ComponentTable& table) { return table.named_; }
    static Value& names(ComponentTable& table) { return table.named_; }
    /// For a component of the language's own, whose id starts with '@'. `find` gives it, but the table does not list
    /// it.
    static void store_unlisted(ComponentTable& table, const std::shared_ptr<const Component>& component) {
        table.named_.set(component->id, Value::handle(component));
    }
};

}  // namespace ima2ui::detail
