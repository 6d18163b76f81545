#pragma once

#include <ima2ui/diagnostic.hpp>

namespace ima2ui {

/// A rule in `checks` that does not hold. Only one of severity `error` stops an action.
struct FailedCheck {
    std::string message;
    std::string code;
    Severity severity = Severity::error;

    bool operator==(const FailedCheck& other) const = default;
};

}  // namespace ima2ui
