#pragma once

// Where in a JSON text something stands, for messages about files that people write.

#include "protocol/base/pointer.hpp"

namespace ima2ui::detail {

/// From 1.
std::size_t line_at(std::string_view text, std::size_t offset);
/// In valid JSON: the line of a member's key or of an item, or else of the last part of the path that is there.
std::size_t line_of(std::string_view json, const Pointer& path);
/// The same for the text of a message, and a path within its body.
std::size_t line_in_message(std::string_view message, std::string_view path);
/// "Line 3: A comma is missing before this.", for JSON that breaks at `offset`.
std::string explain_broken_json(std::string_view text, std::size_t offset);

}  // namespace ima2ui::detail
