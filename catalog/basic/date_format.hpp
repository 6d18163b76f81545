#pragma once

#include "protocol/base/date_time.hpp"

namespace ima2ui::basic {

/// Writes a moment in English, in its own offset, by a pattern of Unicode TR35. The pattern "ISO" gives UTC.
std::string format_date(const detail::DateTime& moment, std::string_view pattern);

}  // namespace ima2ui::basic
