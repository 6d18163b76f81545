#pragma once

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

/// For a component that has not arrived or cannot be used. It is quiet: the diagnostics say what is wrong.
std::unique_ptr<Widget> make_placeholder();
/// For a component that has no widget: a box with its type, its properties and its children.
std::unique_ptr<Widget> make_labelled_box(const Instance& instance);

}  // namespace ima2ui::detail
