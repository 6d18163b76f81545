#pragma once

// A2UI's dialect of regular expressions: the part of ECMAScript that every renderer reads alike, without the shapes
// that make a backtracking matcher slow.

#include <optional>
#include <string>
#include <string_view>

namespace ima2ui::detail {

/// A longer text matches no pattern in the official renderer.
constexpr std::size_t most_matched_characters = 4096;

/// A sentence on why a pattern is not of the dialect, which ends in A2UI's name for the rule. Nothing if it is.
std::optional<std::string> portability_fault(std::string_view pattern);

}  // namespace ima2ui::detail
