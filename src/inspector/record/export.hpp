#pragma once

// Entries as files to share. In both, what was in an obscured field is masked. `options` are those of the client that
// the entries are from.

#include <map>

#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

/// All of it, exactly, with times.
std::string as_recording(std::vector<Entry> entries, const ClientOptions& options);

struct TestPlan {
    /// Those to keep, by ascending index. The others may show that something in these is secret.
    std::vector<std::size_t> entries{};
    /// Each follows the entry of that index.
    std::multimap<std::size_t, Value> expectations{};
    /// Those that the program which plays the test would lack.
    std::vector<CatalogDefinition> catalogs{};
};

/// A stream for `ima2ui test`: the messages, what the user did as steps, and expectations. `state_before` gives the
/// surfaces as they were before the entry of that index.
std::string as_test_stream(std::vector<Entry> entries, const TestPlan& plan, const ClientOptions& options,
                           const std::function<State(std::size_t)>& state_before);

}  // namespace ima2ui::inspector
