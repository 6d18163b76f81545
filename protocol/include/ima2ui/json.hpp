#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/value.hpp>

#include <string_view>

namespace ima2ui {

/// Parses one JSON value in linear time. Nesting past the default `Limits::json_depth` is an error. Integers are
/// exact up to 64 bits, and past that the nearest double.
Result<Value> parse_json(std::string_view text);

}  // namespace ima2ui
