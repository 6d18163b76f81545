#pragma once

#include "protocol/evaluate/environment.hpp"

namespace ima2ui::detail {

/// `write_data` for a surface that may be a language's, whoever writes. A write to a part of a state that still has its
/// default stores the rest of that too, and no secret becomes public by it. A refused write changes nothing.
std::optional<Error> write_keeping_default(Environment& environment, Surface& surface, const Pointer& path, Value value,
                                           std::optional<DataSize> sent = std::nullopt);

}  // namespace ima2ui::detail
