#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ima2ui::views {

enum class LineChange : std::uint8_t { kept, removed, added };

/// The steps that turn one text's lines into another's. They are the fewest, unless those are over a thousand: then all
/// between the first difference and the last is replaced.
std::vector<LineChange> diff_lines(std::span<const std::string_view> before, std::span<const std::string_view> after);

}  // namespace ima2ui::views
