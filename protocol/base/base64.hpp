#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ima2ui::detail {

std::string base64_encoded(std::string_view bytes);
/// Takes both alphabets of RFC 4648, with or without padding and line breaks.
std::optional<std::string> base64_decoded(std::string_view text);

}  // namespace ima2ui::detail
