#pragma once

#include "src/agent/setup.hpp"

namespace ima2ui::agent {

/// The rules of OpenUI Lang, the first catalog and the examples. `processor` checks the examples.
Result<std::string> write_openui_prompt(const Setup& setup, const Processor& processor,
                                        const GeneratorOptions& options);

}  // namespace ima2ui::agent
