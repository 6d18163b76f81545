#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ima2ui {

/// The wire forms of A2UI, oldest first. The candidate says "v1.0" and the release "1.0".
enum class Dialect : std::uint8_t { v0_8, v0_9, v0_9_1, v1_0_candidate, v1_0 };

/// The `version` of a dialect's messages. For v0.8, whose messages have none, "v0.8".
std::string_view name_of(Dialect dialect);
std::optional<Dialect> dialect_named(std::string_view version);

}  // namespace ima2ui
