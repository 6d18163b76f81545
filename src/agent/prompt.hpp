#pragma once

#include "src/agent/setup.hpp"

namespace ima2ui::agent {

/// The rules of the format, the catalogs and the examples. `processor` checks the examples.
Result<std::string> write_prompt(const Setup& setup, const Processor& processor, const GeneratorOptions& options);

/// The components and functions of a catalog, one entry each, in the notation of a format.
std::string describe_catalog(const CatalogDefinition& catalog, Format format, Dialect dialect);

}  // namespace ima2ui::agent
