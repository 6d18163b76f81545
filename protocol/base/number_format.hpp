#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ima2ui::detail {

struct NumberStyle {
    /// Exactly this many. Otherwise a number has up to three, and an amount those of its currency.
    std::optional<std::size_t> decimals{};
    bool grouped = true;
};

/// As en-US writes them. Halves round away from zero in decimal, so 1.005 gives 1.01.
std::string format_number(double number, NumberStyle style);
/// These take what `to_decimal` gives.
std::string format_decimal(std::string_view number, NumberStyle style);
std::string format_currency(std::string_view amount, std::string currency, NumberStyle style);

}  // namespace ima2ui::detail
