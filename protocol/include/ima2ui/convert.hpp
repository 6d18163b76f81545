#pragma once

#include <ima2ui/client_options.hpp>

namespace ima2ui {

struct Conversion {
    /// In order. User steps stay among them.
    std::vector<Value> messages;
    /// What was wrong with the input, and what the dialect cannot express, by the input's lines.
    std::vector<Diagnostic> issues;
};

/// Rewrites a whole stream, of any dialects, in v0.9 or a later one. The input is what `Client::process` takes.
/// The catalogs tell which properties name children, and which a dialect lacks. No call of the agent's is run.
/// OpenUI Lang is read only with a `language`. Its statements stay as they are, in messages of the target.
Conversion convert(const Value& input, Dialect target, const std::vector<CatalogDefinition>& catalogs,
                   const SharedLanguage& language = {});

}  // namespace ima2ui
