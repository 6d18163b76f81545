#pragma once

#include "protocol/client/core.hpp"

namespace ima2ui::detail {

/// Does ahead of `apply`, until the deadline, what a message of many components needs. False if it is to be called
/// again. The client's state does not change.
bool prepare(Core& core, Decoded& decoded, std::size_t line, const Deadline& deadline);

/// Checks a decoded message against the client's state and catalogs, applies it, and reports what was wrong.
void apply(Core& core, Decoded decoded, std::size_t line);

/// For `ClientAccess::try_message`.
std::vector<Diagnostic> apply_strictly(Core& core, const Message& message, std::size_t line);

/// Runs the function that the agent asks for, and sees to it that the agent gets exactly one answer.
void answer_call(Core& core, const Message& message, const CallRendererFunction& request, Report& report);

}  // namespace ima2ui::detail
