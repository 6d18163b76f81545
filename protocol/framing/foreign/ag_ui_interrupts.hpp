#pragma once

// An AG-UI run may stop to ask for approval or for a value. The question is drawn as a surface, so that every host
// shows it, and the surface's action is the answer.

#include <ima2ui/value.hpp>

namespace ima2ui::detail {

/// The interrupts with which the events of a run end it.
class RunInterrupts {
public:
    void follow(const Value& event);
    /// An array once the run has finished with some, and otherwise undefined.
    const Value& list() const { return list_; }

private:
    /// LangGraph tells of them in custom events, unless it is set up to follow the protocol.
    Value announced_;
    Value list_;
};

/// For a run's list of interrupts. All must be answered at once, so they share one surface.
std::string interrupt_surface_id(const Value& interrupts);
std::string interrupt_question(const Value& interrupt);

/// The surface's messages in v0.9, with components of the Basic catalog. `calls` has a line for each tool call's id,
/// which shows what is to be approved.
Value interrupt_surface(const Value& interrupts, const Value& calls, std::string_view catalog_id);

/// The `resume` of the next run, from that surface's action.
Value resume_with_action(const Value& interrupts, const Value& action);
/// The same from the user's words. Undefined if they are not what was asked for.
Value resume_with_words(const Value& interrupts, std::string_view words);
Value resume_cancelled(const Value& interrupts);

}  // namespace ima2ui::detail
