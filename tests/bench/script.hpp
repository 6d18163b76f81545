#pragma once

#include <string>
#include <vector>

namespace ima2ui::bench {

/// Runs a Python script to its end. False if it fails or cannot start.
bool run_python(std::vector<std::string> arguments);

}  // namespace ima2ui::bench
