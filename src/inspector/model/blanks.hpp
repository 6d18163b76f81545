#pragma once

// Why something is blank though the stream is valid.

#include "protocol/evaluate/tree.hpp"
#include "src/inspector/model/history.hpp"

namespace ima2ui::inspector {

/// One thing that an expression read, at its absolute path.
struct Read {
    detail::Pointer path;
    Value value;
};

/// Inside a template a path is tried in two places. Of those, this keeps the one that served.
std::vector<Read> reads_in(const detail::Reads& reads, const detail::Scope& scope);

/// "There is nothing at '/user/nmae'. Did you mean 'name'?"
std::string explain_missing(const Surface& surface, const detail::Pointer& path);

struct Blank {
    Diagnostic diagnostic;
    /// The id of the one that is blank, whichever message is blamed.
    std::string component{};
};

/// Hints at what is blank, wherever it stands. Those that may well be meant are given only once the stream has ended.
/// This resolves all surfaces, so it also has the client report what fails. `state` must be a copy.
std::vector<Blank> find_blanks(detail::Environment& environment, const State& state, const History& history);

}  // namespace ima2ui::inspector
