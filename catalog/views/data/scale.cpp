#include "catalog/views/data/scale.hpp"

#include <algorithm>
#include <cmath>

#include "catalog/views/data/values.hpp"

namespace ima2ui::views {
namespace {

/// Far enough within a double's range that the length of an axis, and its ends rounded outward, stay finite.
constexpr double largest_value = 1e300;
constexpr double smallest = 1e-290;

double round_step(double rough) {
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= rough * (1 - 1e-9)) return factor * power;
    }
    return 10 * power;
}

}  // namespace

Scale::Scale(Extent data, std::optional<double> min, std::optional<double> max, int intervals) {
    if (data.empty()) data = {0, 1};
    low_ = std::clamp(min.value_or(std::min(data.low, max.value_or(data.low))), -largest_value, largest_value);
    high_ = std::clamp(max.value_or(data.high), low_, largest_value);
    if (high_ - low_ <= std::max(std::abs(low_) * 1e-12, smallest)) {
        const double room = std::abs(low_) > smallest ? std::abs(low_) / 10 : 1;
        if (!min && low_ != 0) low_ -= room;
        high_ += room;
    }
    step_ = round_step((high_ - low_) / std::max(1, intervals));
    if (!min) low_ = std::floor(low_ / step_ + 1e-9) * step_;
    if (!max) high_ = std::ceil(high_ / step_ - 1e-9) * step_;
}

float Scale::fraction(double number) const {
    return static_cast<float>((std::clamp(number, low_, high_) - low_) / (high_ - low_));
}

std::vector<double> Scale::ticks() const {
    std::vector<double> found;
    const double first = std::ceil(low_ / step_ - 1e-6);
    const auto count = static_cast<int>(std::floor(high_ / step_ + 1e-6) - first) + 1;
    found.reserve(static_cast<std::size_t>(std::max(0, count)));
    for (int i = 0; i < count; ++i) found.push_back((first + i) * step_);
    return found;
}

std::string Scale::tick_text(double tick) const {
    const double size = std::max(std::abs(low_), std::abs(high_));
    for (const auto& [unit, letter] : {std::pair(1e9, "G"), std::pair(1e6, "M"), std::pair(1e3, "k")}) {
        const bool suits = size >= 5 * unit && size < 5000 * unit && step_ >= unit / 10;
        if (suits && tick != 0) return number_text(tick / unit) + letter;
    }
    return number_text(tick, std::nullopt, 13);
}

std::vector<double> count_into_bins(std::span<const double> numbers, const Scale& scale, std::size_t bins) {
    std::vector<double> counts(bins);
    const double width = (scale.high() - scale.low()) / static_cast<double>(bins);
    for (const double number : numbers) {
        if (std::isnan(number)) continue;
        const double bin = (std::clamp(number, scale.low(), scale.high()) - scale.low()) / width + 1e-9;
        ++counts[std::min(bins - 1, static_cast<std::size_t>(bin))];
    }
    return counts;
}

}  // namespace ima2ui::views
