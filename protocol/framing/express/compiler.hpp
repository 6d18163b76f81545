#pragma once

#include <memory_resource>
#include <unordered_map>

#include "protocol/framing/express/syntax.hpp"
#include "protocol/framing/reply_setup.hpp"

namespace ima2ui::detail::express {

struct HashByText {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};

template <typename Mapped>
using NameMap = std::pmr::unordered_map<std::string, Mapped, HashByText, std::equal_to<>>;

/// What a name stands for: nothing yet, a component, or an expression that is put wherever the name is.
struct Variable {
    explicit Variable(std::pmr::memory_resource* memory) : waiting(memory), assuming(memory) {}

    Value component_id;
    std::unique_ptr<const Node> expression;
    /// The statements that wait for it, and those that have taken it for the id of a component.
    std::pmr::vector<std::size_t> waiting;
    std::pmr::vector<std::size_t> assuming;

    bool is_defined() const { return component_id.is_defined() || expression; }
};

/// What the statements about one surface share.
struct Scope {
    const ReplySetup* setup;
    Dialect dialect;
    const CatalogDefinition* catalog;
    /// `surface` has named the catalog, so names are not looked for in others.
    bool is_pinned = false;
    /// Names are only ever added, and all go together.
    std::pmr::monotonic_buffer_resource memory{};
    NameMap<Variable> variables{&memory};
    /// How many more values may come from putting expressions in place of names. It grows with the text.
    std::size_t expansion_budget = 0;

    /// The catalog that has a component or a function, the surface's own before others. Null if none has.
    const CatalogDefinition* owner_of_component(std::string_view name) const;
    const CatalogDefinition* owner_of_function(std::string_view name) const;
    /// Also true for a name that is unknown, but is written as components are.
    bool is_component_call(const Node& node) const;
};

/// Gives meaning to the expression of one statement. It checks only what is particular to Express; the messages are
/// checked like any others.
class Compiler {
public:
    explicit Compiler(Scope& scope) : scope_(scope) {}

    /// The components met, each before those that are written inside it.
    std::vector<Value> components;
    /// Names that are not yet defined: those whose values are needed, and those taken for ids.
    std::vector<Value> missing;
    std::vector<Value> assumed;
    /// The first thing wrong. It may be a consequence of a missing name.
    std::optional<Diagnostic> fault;

    Value component(const Node& call, const Value& id);
    /// Plain JSON, without bindings, calls or components.
    Value data(const Node& node);
    /// Finds the faults of a function's call that is assigned to a name. It passes over any other value.
    void try_call(const Node& node);
    /// The `callFunction` of `callRendererFunction`.
    Value renderer_call(const Node& call);
    /// The arguments of `surface` and its like, by name.
    Value command(const Node& call, const std::vector<Property>& parameters);

private:
    /// Where a value goes. The chain gives a component that is written in place its id.
    struct Slot {
        const Property* property = nullptr;
        const Slot* outer = nullptr;
        Value name{};
        bool is_data = false;
    };
    struct Argument {
        Value name;
        const Property* property;
        const Node* node;
    };
    using Arguments = std::vector<Argument>;

    Value value(const Node& node, const Slot& slot);
    Value variable(const Node& node, const Slot& slot);
    Value list(const Node& node, const Slot& slot);
    Value map(const Node& node, const Slot& slot);
    Value call(const Node& node, const Slot& slot);
    Value event(const Node& node);
    Value repeat(const Node& node, const Slot& slot);
    Value function_call(const Node& node, const Value& subject, Value* message);
    Value take_message(std::vector<const Node*>& given, std::span<const Property* const> order);
    Value checks(const Node& node, const Value& subject);

    Arguments bind(const Value& owner, std::span<const Node* const> given, std::span<const Property* const> order);
    Arguments bind(const Node& call, const std::vector<Property>& parameters);
    /// The argument that names a component's catalog, or null.
    const Node* catalog_argument(const Node& call) const;
    const CatalogDefinition* named_catalog(const Node& id);
    /// The expression behind a chain of names, or the last name if it has none.
    const Node& resolve(const Node& node) const;
    bool is_checks(const Node& node) const;
    Value fail(std::string message, Code code = Code::validation_failed);

    Scope& scope_;
    std::vector<std::string_view> expanding_;
    std::size_t depth_ = 0;
};

/// The `id` argument of a component, or undefined.
Value explicit_id(const Node& call);

}  // namespace ima2ui::detail::express
