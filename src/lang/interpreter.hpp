#pragma once

#include "src/lang/budget.hpp"
#include "src/lang/program.hpp"

namespace ima2ui::lang {

/// Where a term stands: in which statement, and within which rows of loops.
struct Frame {
    const Statement* statement = nullptr;
    /// Each loop's variable. Under `origin_key` is where its item came from.
    Value variables{};
    Pointer path{};
    Value key{};
};

inline std::string origin_key(const Value& variable) { return "&" + variable.text(); }

/// What an evaluation has depended on.
struct Dependencies {
    /// Objects, whose keys are those of `Component::names` and of the data model.
    Value names{};
    Value state{};
    /// It met a statement that has not arrived or is unfinished, or a Query that has no result yet.
    bool lacks_statement = false;
    bool lacks_result = false;
    /// It holds only this once, as within a cycle.
    bool is_passing = false;
};

/// Evaluates terms against a surface, which must not change meanwhile. All that one Interpreter evaluates shares one
/// budget, and past a limit everything reads as undefined. Problems are reported once.
class Interpreter {
public:
    Interpreter(Environment& environment, const Surface& surface);
    /// For a Formula. What was read and spent goes to the evaluator at the end.
    explicit Interpreter(detail::Evaluator& evaluator);
    ~Interpreter();
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    /// It may have handles in it and, as its parts may be shared, be far larger than its cost.
    Value evaluate(const Term& term, const Frame& frame);
    /// For a list whose items are known by their numbers: one that has not arrived is null, and so keeps its place. A
    /// list that is not written out is empty while it lacks a statement, since its numbers may then be wrong.
    Value numbered(const Term& term, const Frame& frame);
    /// For what leaves the language: of bounded size, and with null in place of each handle.
    Value data(const Term& term, const Frame& frame);
    /// The same for a whole statement. That of a state gives its default.
    Value data_of(const Statement& statement);
    /// The place in the data model that a term names, as `$user.name` and `@First(@Sort($rows, "n")).name` do.
    std::optional<Pointer> place_of(const Term& term, const Frame& frame);
    /// The term that a name stands for, through any number of names. Any other term is given back, and so is
    /// a name where they lead on without end.
    const Term& behind(const Term& term);
    /// A top-level member of the data model, or else the default of the state of that name.
    Value state(std::string_view key);
    Value statement(std::string_view name);
    /// The properties of a component, by name.
    Value property(const Element& element, std::string_view name);
    /// The steps in a value: one, an Action, or lists of them.
    void add_steps(Plan& plan, const Value& steps);
    /// A call of a catalog's function, with its arguments evaluated. Nothing if they do not allow it.
    std::optional<detail::Call> call_of(const Term& term, const Frame& frame);

    /// Gives `value` with each handle in it replaced by what `replace` makes of it.
    Value export_value(const Value& value, const Frame& frame, const std::function<Value(const Value&)>& replace);
    /// False past a limit.
    bool may_go_on(const Frame& frame, std::size_t levels = 0);
    void report(const Frame& frame, Severity severity, const Error& problem);

    Dependencies take_dependencies() { return std::exchange(dependencies_, {}); }
    bool may_have_made_components() const { return has_built_; }
    /// For a caller that has put components in a value itself.
    void note_components() { has_built_ = true; }
    /// Until then the last statement may grow into another value, as `@Count(rows)` does into a condition.
    bool has_turn_ended();
    bool has_failed() const { return has_failed_; }
    /// True if it had failed. It then goes on with what is left of its budget.
    bool recover() { return std::exchange(has_failed_, false); }
    Budget& budget() { return budget_; }

private:
    struct Memo;
    struct Cache;

    Value evaluate_parts(const Term& term, const Frame& frame);
    const Value& look_up(std::string_view key);
    const Statement* find(std::string_view name);
    Value remembered(const Statement& statement);
    /// Evaluates a term that names no variable, and keeps its value for all who come after.
    template <typename Evaluate>
    Value remembered(const Term& term, const Frame& frame, const Evaluate& evaluate_term);
    void follow(const Dependencies& dependencies);
    Value result_of(const Statement& call);
    bool is_there(const Term& term, const Frame& frame);
    Value array(const Term& term, const Frame& frame);
    Value chain(const Term& term, const Frame& frame);
    Value join(Operator joint, const Value& left, const Value& right);
    Value each(const Term& term, const Frame& frame);
    /// origins.hpp says what an origin is.
    Value origin_of(const Term& term, const Frame& frame);
    Value origin_of_parts(const Term& term, const Frame& frame);
    Value origin_of_chain(const Term& term, const Frame& frame);
    Value origin_of_builtin(const Term& term, const Frame& frame);
    Value origin_of_each(const Term& term, const Frame& frame);
    Value origin_of_statement(const Statement& statement);
    Value call_function(const Term& term, const Frame& frame);
    Value run(const detail::Expr& call, const Frame& frame);
    void report_call(const Term& call, const Frame& frame, const std::string& problem);
    Value exported(const Value& value, std::size_t depth, const Frame& frame,
                   const std::function<Value(const Value&)>& replace);
    void report_text_as_number(const Frame& frame);
    void fail(const Frame& frame, const Error& problem);
    const Cache& cache();

    Environment& environment_;
    const Surface& surface_;
    detail::Evaluator* evaluator_ = nullptr;
    Budget budget_;
    Dependencies dependencies_;
    /// The statements that are being evaluated.
    std::vector<const Statement*> open_;
    /// Those whose origins are being looked for.
    std::vector<const Statement*> traced_;
    std::size_t depth_ = 0;
    std::size_t deepest_ = 0;
    bool has_failed_ = false;
    /// Nothing needs exporting until it has put values together.
    bool has_built_ = false;
};

}  // namespace ima2ui::lang
