#include "renderer/layout/extents.hpp"

#include <algorithm>

namespace ima2ui::detail {
namespace {

std::size_t lowest_bit(std::size_t number) { return number & (~number + 1); }

}  // namespace

void Extents::reset(float estimate) {
    estimate_ = estimate;
    differences_.assign(2, 0);
}

void Extents::set(std::size_t row, float extent) {
    const double change = extent - (start_of(row + 1) - start_of(row));
    if (change == 0) return;
    // The last node holds the sum of all rows, so doubling the tree only has to carry that over.
    while (row + 1 >= differences_.size()) {
        const double total = differences_.back();
        differences_.resize(2 * differences_.size() - 1);
        differences_.back() = total;
    }
    for (std::size_t i = row + 1; i < differences_.size(); i += lowest_bit(i)) differences_[i] += change;
}

double Extents::start_of(std::size_t row) const {
    double start = estimate_ * static_cast<double>(row);
    if (differences_.empty()) return start;
    for (std::size_t i = std::min(row, differences_.size() - 1); i > 0; i -= lowest_bit(i)) start += differences_[i];
    return start;
}

std::size_t Extents::row_at(double position, std::size_t count) const {
    const std::size_t covered = differences_.size() - 1;
    std::size_t row = 0;
    // Descends the tree, taking each block of rows that ends before the position.
    for (std::size_t step = covered; step > 0 && row + step <= covered; step /= 2) {
        const double extent = differences_[row + step] + estimate_ * static_cast<double>(step);
        if (extent > position) continue;
        position -= extent;
        row += step;
    }
    if (row == covered) row += static_cast<std::size_t>(std::min(position / estimate_, static_cast<double>(count)));
    return std::min(row, count - 1);
}

}  // namespace ima2ui::detail
