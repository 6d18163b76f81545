#pragma once

#include <ima2ui/controls.hpp>
#include <ima2ui/icon.hpp>

#include <array>

namespace ima2ui::tools {

/// Out, in, and all in view, in the bottom right corner of a canvas. They are for the mouse, and show while it is
/// there.
class ZoomButtons {
public:
    struct Wish {
        /// In the steps of `Steering::zoom`.
        float zoom = 0;
        bool fits = false;
    };

    /// Before the canvas's own item. Its items are the parts -1 to -3.
    Wish take_input(const Theme& theme, const Rect& canvas);
    /// After all that is on the canvas.
    void draw(const Theme& theme);

private:
    struct Button {
        IconShape icon;
        Rect rect{};
        Press state{};
    };

    std::array<Button, 3> buttons_{{{IconShape("remove")}, {IconShape("add")}, {IconShape("fullscreen")}}};
    bool are_shown_ = false;
};

}  // namespace ima2ui::tools
