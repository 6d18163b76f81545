#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "protocol/base/coercion.hpp"

namespace ima2ui::views {

/// Through decimal text, so that 3 × 0.1 is 0.3.
inline double with_digits(double number, int digits) {
    std::array<char, 32> text{};
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::scientific, digits - 1);
    return detail::parse_number({text.data(), written.ptr}).value_or(number) + 0.0;  // No negative zero.
}

/// The values that a slider can take.
class SliderScale {
public:
    SliderScale() = default;
    SliderScale(double min, double max, double steps) : min_(min), max_(std::max(min, max)), is_stepped_(steps >= 1) {
        // Halves, since the whole range may be too large for a double.
        const double half = max_ / 2 - min_ / 2;
        const bool counts_units = half >= 25 && half <= 2500;
        step_ = is_stepped_ ? half / steps * 2 : counts_units ? 1 : std::pow(10, std::floor(std::log10(half / 25)));
        key_step_ = half > 0 ? std::max(step_ / 2 / half, is_stepped_ ? 0 : 0.01) : 0;
    }

    bool is_empty() const { return key_step_ <= 0; }
    double key_step() const { return key_step_; }

    double fraction_of(double value) const {
        return is_empty() ? 0 : std::clamp((value / 2 - min_ / 2) / (max_ / 2 - min_ / 2), 0.0, 1.0);
    }

    double value_at(double fraction) const {
        if (fraction <= 0 || is_empty()) return min_;
        if (fraction >= 1) return max_;
        const double exact = std::lerp(min_, max_, fraction);
        const double start = is_stepped_ ? min_ : 0;
        const double snapped = start + std::round((exact - start) / step_) * step_;
        if (!std::isfinite(snapped)) return exact;
        return std::abs(snapped) < step_ * 1e-9 ? 0 : std::clamp(with_digits(snapped, 14), min_, max_);
    }

private:
    double min_ = 0;
    double max_ = 0;
    bool is_stepped_ = false;
    double step_ = 0;
    double key_step_ = 0;
};

}  // namespace ima2ui::views
