#pragma once

// What the language keeps of a surface. All of it is in the Surface, and none of it changes once it is shared.

#include "protocol/client/language.hpp"
#include "src/lang/term.hpp"

namespace ima2ui::lang {

using detail::Component;
using detail::Environment;
using detail::LanguageHost;
using detail::Pointer;
using detail::Scope;

/// A statement, compiled.
struct Statement {
    /// A state's has its '$'.
    Value name;
    Term term;
    /// Where it came from: the message's line, and the entry of `components`.
    std::size_t line = 0;
    std::size_t position = 0;
    bool is_unfinished = false;
    bool ends_in_name = false;
    std::vector<Diagnostic> problems{};
    /// An object whose keys are the statements and states that it names.
    Value references{};
    /// An array of the ids of the components that it writes out.
    Value component_ids{};

    bool is_state() const { return name.string().starts_with('$'); }
    Diagnostic problem(Severity severity, const Error& error) const;
};

/// A component as a value.
struct Element {
    Value id;
    /// These three are set within a loop: its variables, the scope of its row, and what tells the row from others.
    Value variables{};
    Pointer path{};
    Value key{};
};

/// A step of an action, not yet evaluated.
struct ActionStep {
    std::shared_ptr<const Statement> owner;
    const Term* term = nullptr;
    Value variables{};
};
using Plan = std::vector<ActionStep>;

/// What a handle among the language's values refers to.
using LangHandle = std::variant<Element, Plan>;

inline Value handle_to(LangHandle thing) { return Value::handle(std::make_shared<const LangHandle>(std::move(thing))); }

/// Null for any other value.
template <typename Kind>
const Kind* referent(const Value& value) {
    return std::get_if<Kind>(value.target<LangHandle>());
}

/// The keys of `Component::names`. Whoever reads one is evaluated again when it changes.
namespace keys {
/// Its Element, if a statement is a component whatever others say. It outlasts patches, so that the list which names
/// a component need not be evaluated again with it.
inline std::string element(std::string_view name) { return "?" + std::string(name); }
/// What a Query or a Mutation has given.
inline std::string result(std::string_view name) { return "=" + std::string(name); }
/// True from the end of a turn to the next patch.
constexpr std::string_view ended = "!";
}  // namespace keys

/// The members of `Surface::program`.
namespace member {
/// What a saved state keeps: `results`, by statement; `root`, the statement that stands in for a missing one;
/// `removed`, whose keys are the names that patches have removed; and `ended`, from the end of a turn to the next
/// patch.
constexpr std::string_view kept = "kept";
/// For each Query and Mutation, a handle to its ToolCall, or null before its first.
constexpr std::string_view calls = "calls";
/// A handle to its QuerySchedule.
constexpr std::string_view schedule = "schedule";
/// As keys, the statements that are unfinished, and those that have been named but have not come.
constexpr std::string_view awaited = "awaited";
/// The lines that were no statement, as keys.
constexpr std::string_view skipped = "skipped";
/// Last lines of this turn's patches that were no statement yet and did not grow into one, each with its message's
/// line; and of the latest, its key and the start of the line that it stands in.
constexpr std::string_view tails = "tails";
constexpr std::string_view latest_tail = "tail";
}  // namespace member

/// Null if there is none.
std::shared_ptr<const Statement> find_statement(const Surface& surface, std::string_view name);
const Statement* peek_statement(const Surface& surface, std::string_view name);
void insert_statement(Surface& surface, std::shared_ptr<const Statement> statement);
void remove_statement(Surface& surface, const Value& name);
/// False for a name that a patch has removed.
bool has_never_arrived(const Surface& surface, std::string_view name);
bool has_turn_ended(const Surface& surface);
void set_turn_ended(Surface& surface, bool has_ended);
void set_result(Surface& surface, const Value& name, const Value& result);

}  // namespace ima2ui::lang
