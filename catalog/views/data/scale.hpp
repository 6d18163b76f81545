#pragma once

// The arithmetic of plots.

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ima2ui::views {

/// The least and the greatest of some numbers. NaN counts as no number.
struct Extent {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void add(double number) {
        if (number < low) low = number;
        if (number > high) high = number;
    }
    /// Stacks a positive number on `high` and a negative one on `low`, and gives the new end.
    double stack(double length) { return length > 0 ? high += length : length < 0 ? low += length : 0; }
    bool empty() const { return low > high; }
};

/// An axis, with ticks at multiples of 1, 2 or 5 times a power of ten.
class Scale {
public:
    Scale() = default;
    /// Covers the data with up to about `intervals` steps. An end that is given stays as it is.
    Scale(Extent data, std::optional<double> min, std::optional<double> max, int intervals);

    double low() const { return low_; }
    double high() const { return high_; }
    double step() const { return step_; }
    /// From 0 to 1, also for a number that lies outside.
    float fraction(double number) const;
    std::vector<double> ticks() const;
    /// As short as it can be while ticks still differ: "1.5k".
    std::string tick_text(double tick) const;

private:
    double low_ = 0;
    double high_ = 1;
    double step_ = 1;
};

/// How many of the numbers fall into each of `bins` equal parts of a scale. The outer ones also count what lies beyond.
std::vector<double> count_into_bins(std::span<const double> numbers, const Scale& scale, std::size_t bins);

}  // namespace ima2ui::views
