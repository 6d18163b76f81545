#pragma once

#include "src/agent/setup.hpp"

namespace ima2ui::agent {

/// The rules of the format, the catalogs and the examples.
std::string write_prompt(const Setup& setup, const PromptOptions& options);

/// The catalogs' components and functions, one entry each, in the notation of a format, and then their advice.
std::string describe_catalogs(const Setup& setup, Format format, DirectCalls calls);

}  // namespace ima2ui::agent
