#pragma once

#include "protocol/client/interaction.hpp"
#include "src/lang/tool_calls.hpp"

namespace ima2ui::lang {

/// Starts a component's action, or its default one, unless its checks or its form's rules fail.
void trigger(LanguageHost& host, Surface& surface, const detail::Interaction& interaction, const LangOptions& options);
/// Runs the steps that are left, from `LanguageHost::later`, where they may call the host.
void carry_on(LanguageHost& host, RunningAction running, const LangOptions& options);

/// See `Language::addresses`.
Value addresses_in(Environment& environment, const Surface& surface, const Value& action);

}  // namespace ima2ui::lang
