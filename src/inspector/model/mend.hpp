#pragma once

#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

/// A message with the name that a problem's "Did you mean…?" suggests.
struct Mend {
    std::string name;
    Value envelope;
};

/// None if the problem suggests nothing, or if the misspelt name is not in this message.
std::optional<Mend> suggested_mend(const Value& envelope, const Diagnostic& problem);

}  // namespace ima2ui::inspector
