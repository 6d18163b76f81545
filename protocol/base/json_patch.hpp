#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/value.hpp>

namespace ima2ui::detail {

/// The document after a JSON Patch (RFC 6902), sharing all that the patch leaves alone.
Result<Value> patched(Value document, const Value& patch, const Limits& limits);

}  // namespace ima2ui::detail
