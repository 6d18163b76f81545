#pragma once

#include "protocol/compile/component.hpp"
#include "protocol/compile/constraints.hpp"
#include "protocol/definition/catalog_registry.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/wire/dialect_rules.hpp"

namespace ima2ui::detail {

/// What compiling needs to know beyond the JSON.
struct CompileContext {
    const ClientOptions& options;
    const CatalogRegistry& catalogs;
    Dialect dialect;
    /// The surface's catalog; null if it names none.
    CatalogPointer surface_catalog;
};

/// Whose rights a call has. The agent's are those of `callRendererFunction` and of all in its arguments.
enum class Caller : std::uint8_t { renderer, agent };

/// Checks JSON against a Property and compiles it, in one pass. What is wrong is reported and, where its meaning is
/// plain, kept; otherwise it compiles to undefined.
class ExpressionCompiler {
public:
    ExpressionCompiler(const CompileContext& context, Report& report, Caller caller = Caller::renderer)
        : context_(context), report_(report), nesting_{caller} {}

    Expr compile(const Property& property, const Value& value, const JsonPath& where);
    /// The members of an object, each by its own Property.
    ObjectOf compile_members(const Property& shape, const Value& object, const JsonPath& where, std::string_view owner);
    Expr compile_call(const Value& call, const JsonPath& where);
    /// `catalog` is that of the `formatString`, which the calls in the text inherit.
    Expr compile_format_string(std::string_view text, CatalogPointer catalog, const JsonPath& where);
    std::vector<Check> compile_checks(const Value& checks, const JsonPath& where);

    /// The children met so far. Their names are pointers into the message.
    std::vector<Slot> take_slots() { return std::exchange(slots_, {}); }
    std::size_t structure_count() const { return slots_.size() + action_count_; }

private:
    /// What lies around the value that is being compiled.
    struct Nesting {
        Caller caller = Caller::renderer;
        std::size_t call_depth = 0;
        /// Set within a format string, whose parts are spelt as in 1.0 whatever the dialect.
        CatalogPointer format_catalog{};
    };

    bool in_format_string() const { return nesting_.format_catalog != nullptr; }
    const DialectRules& rules() const { return rules_of(context_.dialect); }
    std::optional<Expr> compile_dynamic(const Property& property, const Value& value, const JsonPath& where);
    Expr compile_binding(const Value& binding, Spelling spelling, const JsonPath& where);
    Expr compile_data(const Property& property, const Value& value, const JsonPath& where);
    Expr compile_array(const Property& item, const Value& array, const JsonPath& where);
    Expr compile_one_of(const Property& property, const Value& value, const JsonPath& where);
    Expr compile_children(const Property& property, const Value& value, const JsonPath& where);
    Expr compile_action(const Value& action, const JsonPath& where);
    Expr compile_event(const Value& event, const JsonPath& where);
    /// What each dialect has against an object that stands as a DynamicValue.
    void check_data_object(const Value& value, const JsonPath& where);
    Value data_key(const Value& key, const JsonPath& where);
    CatalogPointer catalog_for_call(const Value& catalog_id, std::string_view name, const JsonPath& where);
    void check_callee(const FunctionDefinition& function, const Value& call, const JsonPath& where);
    void check_return_type(const Property& property, const Value& call, const JsonPath& where);

    const CompileContext& context_;
    Report& report_;
    Nesting nesting_;
    std::vector<Slot> slots_;
    std::size_t action_count_ = 0;
};

}  // namespace ima2ui::detail
