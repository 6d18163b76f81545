#pragma once

#include <string>
#include <string_view>

namespace ima2ui::detail {

/// For searching: texts that differ only in case give the same. So do "ß" and "ss", and Turkish's four letters i.
std::string case_folded(std::string_view text);

}  // namespace ima2ui::detail
