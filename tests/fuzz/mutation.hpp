#pragma once

#include <functional>
#include <string>

#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {

/// libFuzzer's own changes to bytes.
using ByteMutation = std::function<std::string(std::string bytes)>;

/// Changes JSON Lines and keeps them JSON, which few changes to their bytes do.
std::string mutated(std::string_view input, Form form, unsigned seed, const ByteMutation& mutate_bytes);

/// A surface of one of the catalogs, and then `count` changes and events.
std::string made_up_script(unsigned seed, int count);

}  // namespace ima2ui::fuzz
