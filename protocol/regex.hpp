#pragma once

#include <ima2ui/client.hpp>

namespace ima2ui::detail {

/// Whether the ECMAScript `pattern` occurs in `text`, by the host's matcher or else ours, within `Limits::regex_work`.
Result<bool> match_regex(std::string_view pattern, std::string_view text, const ClientOptions& options);

}  // namespace ima2ui::detail
