#pragma once

// Why something is blank though the stream is valid.

#include "protocol/evaluate/tree.hpp"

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

/// The bindings that find no data and the templates that have no rows, wherever they stand. An input's own value does
/// not count. This resolves the whole surface, so it also has the client report what fails.
std::vector<Diagnostic> find_blanks(detail::Environment& environment, const Surface& surface);

}  // namespace ima2ui::inspector
