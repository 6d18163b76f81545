#pragma once

#include <string>

namespace ima2ui::transport {

/// "https://host:443", or empty for what is no URL.
std::string origin_of(const std::string& url);

}  // namespace ima2ui::transport
