#pragma once

#include <ima2ui/field.hpp>

#include "catalog/views/data/flyout.hpp"

namespace ima2ui::views {

/// A field that shows its value, and drops something down to change it in.
class Picker : public Field {
protected:
    void show(const Theme& theme, const Value& text, const Value& placeholder, Ellipsis where = Ellipsis::end);
    Widths control_widths(Node& node) override { return Widths::filling(ems(node.theme(), 6), ems(node.theme(), 12)); }
    Heights control_heights(Node& node, float width) override;

    /// Gives the square for its symbol. `lead` is left free before the text.
    Rect paint(const Theme& theme, const Rect& rect, const Press& state, bool is_open, float lead = 0);
    /// For `control`: a rectangle that is relative to the field.
    Rect beside_field(ImVec2 size, const Rect& rect) const { return moved(rect, Field::control(size, 0).min()); }

    /// Times the height of a control.
    float height_scale_ = 1;

private:
    Line text_;
    bool is_empty_ = true;
};

/// A drop-down. Its `update_control` fills in the options, and then calls `show_chosen`.
class SelectField : public Picker {
protected:
    /// `chosen` may be past the end. The value is then shown as it is.
    void show_chosen(Node& node, std::size_t chosen);
    void draw_control(Node& node, const Rect& rect) override;
    /// The field, and once that is open, its options.
    Rect control(ImVec2 size, std::size_t part) const override;

    std::vector<Option> options_;

private:
    std::size_t chosen_ = 0;
    OptionFlyout list_;
};

}  // namespace ima2ui::views
