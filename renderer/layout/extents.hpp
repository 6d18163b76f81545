#pragma once

#include <cstddef>
#include <vector>

namespace ima2ui::detail {

/// Where the rows of a long list start, when most have never been measured and count as an estimate.
/// Queries are O(log n), and memory grows only with the last row that was measured. Sums are doubles, since a float
/// loses whole pixels past 16 million.
class Extents {
public:
    bool has_estimate() const { return estimate_ > 0; }
    double estimate() const { return estimate_; }
    /// Forgets all measurements.
    void reset(float estimate);
    void set(std::size_t row, float extent);

    double start_of(std::size_t row) const;
    /// The row, of `count` > 0, that covers a position or is nearest to it.
    std::size_t row_at(double position, std::size_t count) const;

private:
    double estimate_ = 0;
    /// How much each row differs from the estimate, as a Fenwick tree (P. Fenwick, "A New Data Structure for Cumulative
    /// Frequency Tables", 1994): with plain running sums, measuring one row would change all that follow. Indices start
    /// at 1, and it covers a power of two of rows.
    std::vector<double> differences_;
};

}  // namespace ima2ui::detail
