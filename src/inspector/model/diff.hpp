#pragma once

#include <ima2ui/surface.hpp>

#include "protocol/base/pointer.hpp"

namespace ima2ui::inspector {

struct Difference {
    enum class Kind : std::uint8_t { surface, component, property, data, view_state };

    Kind kind = Kind::data;
    std::string surface;
    /// Undefined before for what was added, and after for what was removed.
    Value before;
    Value after;
    /// For all but a surface and data.
    Value component{};
    /// In the data model, in the component, or in its view state.
    detail::Pointer path{};
};

struct Diff {
    std::vector<Difference> items;
    /// There were more than `most_differences`.
    bool is_cut = false;
};

constexpr std::size_t most_differences = 500;

/// What the two share is passed over without a look inside.
Diff diff(const State& before, const State& after);

}  // namespace ima2ui::inspector
