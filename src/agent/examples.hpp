#pragma once

#include "src/agent/setup.hpp"

namespace ima2ui::agent {

/// A host's examples in the prompt's format or, without any, one that the catalogs can draw and the grammar admits.
/// `processor` checks them.
Result<std::vector<ShownExample>> examples_for(const Setup& setup, const Processor& processor,
                                               const std::vector<Example>& given);

}  // namespace ima2ui::agent
