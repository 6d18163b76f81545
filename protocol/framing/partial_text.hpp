#pragma once

// What both formats need to know about text that arrives in pieces.

#include <optional>
#include <string>
#include <string_view>

namespace ima2ui::detail {

/// The length of the longest prefix that is whole and valid UTF-8.
std::size_t valid_utf8_length(std::string_view text);
/// How many bytes at the end begin a UTF-8 sequence without finishing it.
std::size_t unfinished_utf8_length(std::string_view text);

/// Decodes the escape at the start of `text`, as JSON has them, and gives its length: 0 if more text is needed to
/// tell, and nothing if it is no escape.
std::optional<std::size_t> append_escape(std::string& out, std::string_view text);

/// What can be shown of a string that is still being written: nothing of a URL, since a part of one is a wrong one.
std::string_view showable_part(std::string_view text);

/// Spaces out work whose cost grows with the input, such as showing a growing string, so that its sum stays linear.
constexpr bool has_grown_enough(std::size_t size, std::size_t size_last_time) {
    return size > size_last_time + size_last_time / 32;
}

}  // namespace ima2ui::detail
