#pragma once

// Entries as files to share. In both, what was in an obscured field is masked. `options` are those of the client that
// the entries are from.

#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

/// All of it, exactly, with times.
std::string as_recording(std::vector<Entry> entries, const ClientOptions& options);

/// A stream for a test: the messages, and what the user did as steps that `ima2ui dump` plays with input events.
/// It has the first `count` entries; the later ones may show that something in those is secret. `state_before` gives
/// the surfaces as they were before the entry of that index.
std::string as_test_stream(std::vector<Entry> entries, std::size_t count, const ClientOptions& options,
                           const std::function<State(std::size_t)>& state_before);

}  // namespace ima2ui::inspector
