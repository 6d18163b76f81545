#pragma once

// Where in a JSON text something stands, for messages about files that people write.

#include "protocol/base/pointer.hpp"

namespace ima2ui::detail {

/// From 1.
std::size_t line_at(std::string_view text, std::size_t offset);
/// In valid JSON: the line of a member's key or of an item, or else of the last part of the path that is there.
std::size_t line_of(std::string_view json, const Pointer& path);

}  // namespace ima2ui::detail
