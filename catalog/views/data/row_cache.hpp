#pragma once

#include <ima2ui/row_list.hpp>

#include <utility>
#include <vector>

namespace ima2ui::views {

/// What the rows in view have laid out, found by their index.
template <typename Row>
class RowCache {
public:
    /// Has every row filled in again when it is next drawn. They keep their memory.
    void invalidate() {
        for (Slot& slot : slots_) slot.index = none;
    }

    /// The same for the rows from `first` up to but not including `end`.
    void invalidate(std::size_t first, std::size_t end) {
        for (Slot& slot : slots_) {
            if (slot.index >= first && slot.index < end) slot.index = none;
        }
    }

    /// Call it before `at`. It makes a slot for each row in view, as two that shared one would evict each other.
    void make_room(float height, float row_height) {
        const auto needed = static_cast<std::size_t>(std::min(height, ImGui::GetIO().DisplaySize.y) / row_height) + 4;
        if (needed > slots_.size()) slots_.resize(needed);
    }

    template <typename Fill>
    Row& at(std::size_t index, const Fill& fill) {
        Slot& slot = slots_[index % slots_.size()];
        if (std::exchange(slot.index, index) != index) fill(slot.row);
        return slot.row;
    }

private:
    static constexpr std::size_t none = ~std::size_t{0};
    struct Slot {
        std::size_t index = none;
        Row row{};
    };

    std::vector<Slot> slots_;
};

}  // namespace ima2ui::views
