#pragma once

#include <cstddef>
#include <functional>

namespace ima2ui::app {

/// How often this thread allocates meanwhile, by `new` or through ImGui. Linking it replaces the global `new`.
std::size_t allocations_during(const std::function<void()>& work);

}  // namespace ima2ui::app
