#pragma once

#include <ima2ui/fonts.hpp>

namespace ima2ui::app {

/// The program's fonts, in the atlas of the ImGui context that was current when it was made.
class FontSet {
public:
    FontSet();

    ImFont* regular() const { return regular_; }
    /// ImGui's own.
    ImFont* stock() const { return stock_; }
    /// The faces that go with `regular`, or with `stock`.
    Fonts faces(bool for_stock) const { return for_stock ? Fonts() : faces_; }

private:
    ImFont* regular_ = nullptr;
    ImFont* stock_ = nullptr;
    Fonts faces_;
};

}  // namespace ima2ui::app
