#pragma once

// Query and Mutation.

#include <ima2ui/openui_lang.hpp>

#include "src/lang/interpreter.hpp"

namespace ima2ui::lang {

/// An action under way.
struct RunningAction {
    ActionOrigin origin;
    /// The surface's `created`.
    std::uint64_t created = 0;
    std::shared_ptr<const Component> component;
    Plan steps;
    std::size_t next = 0;
    /// What the widget added.
    Value message;
    Value params;
};

/// Starts the queries whose arguments have changed or whose time has come. Gives the time of the next, or infinity.
double settle_queries(LanguageHost& host, Surface& surface, double now, const LangOptions& options);
/// Has a Query asked again, as soon as it is not waiting for an answer.
void refresh_query(LanguageHost& host, Surface& surface, const Statement& query);
/// `rest` goes on if it succeeds. A Mutation that is under way is not started again.
void start_mutation(LanguageHost& host, Surface& surface, const Statement& mutation, RunningAction rest,
                    const LangOptions& options);
/// Ends the call that a statement waits for, with `{"data": …}` or `{"error": "…"}`.
void take_outcome(LanguageHost& host, Surface& surface, const Value& name, const Value& outcome,
                  const LangOptions& options);

}  // namespace ima2ui::lang
