#pragma once

#include "src/agent/setup.hpp"

namespace ima2ui::agent {

/// The rules of the format, the catalogs and the examples. `processor` checks the examples.
Result<std::string> write_prompt(const Setup& setup, const Processor& processor, const GeneratorOptions& options);
/// The same for OpenUI Lang.
Result<std::string> write_openui_prompt(const Setup& setup, const Processor& processor,
                                        const GeneratorOptions& options);

/// The catalogs' components and functions, one entry each, in the notation of a format, and then their advice.
std::string describe_catalogs(const Setup& setup, Format format);

}  // namespace ima2ui::agent
