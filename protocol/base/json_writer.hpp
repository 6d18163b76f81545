#pragma once

#include <ima2ui/value.hpp>

namespace ima2ui::detail {

/// Appends compact JSON, and gives up soon after `out` has grown past `max_size`.
void append_json(std::string& out, const Value& value, std::size_t max_size = std::string::npos);

/// An undefined member is not written, so this leaves an empty text out of its object.
inline Value unless_empty(const std::string& text) { return text.empty() ? Value() : Value(text); }

}  // namespace ima2ui::detail
