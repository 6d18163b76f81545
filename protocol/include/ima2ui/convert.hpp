#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui {

struct Conversion {
    /// In order. User steps stay among them.
    std::vector<Value> messages;
    /// What was wrong with the input, and what the dialect cannot express, by the input's lines.
    std::vector<Diagnostic> issues;
};

/// Rewrites a whole stream, of any dialects, in v0.9 or a later one. The input is what `Client::process` takes.
/// The catalogs tell which properties name children, and which a dialect lacks. No call of the agent's is run.
Conversion convert(const Value& input, Dialect target, const std::vector<CatalogDefinition>& catalogs);

}  // namespace ima2ui
