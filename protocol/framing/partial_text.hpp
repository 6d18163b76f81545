#pragma once

// For showing text that arrives in pieces.

#include "protocol/base/unicode.hpp"

namespace ima2ui::detail {

/// What can be shown of a string that is still being written: nothing of a URL, since a part of one is a wrong one.
inline std::string_view showable_part(std::string_view text) {
    for (const std::string_view scheme : {"http://", "https://", "data:"}) {
        if (text.starts_with(scheme) || scheme.starts_with(text)) return {};
    }
    return text.substr(0, valid_utf8_length(text));
}

/// Spaces out work whose cost grows with the input, such as showing a growing string, so that its sum stays linear.
constexpr bool has_grown_enough(std::size_t size, std::size_t size_last_time) {
    return size > size_last_time + size_last_time / 32;
}

}  // namespace ima2ui::detail
