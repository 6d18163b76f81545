#include <ima2ui/field.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/paint.hpp"
#include "catalog/views/slider_scale.hpp"

namespace ima2ui::basic {
namespace {

class Slider : public Field {
    bool is_still() const override { return true; }

    void update_control(Node& node) override {
        const Theme& theme = node.theme();
        const double min = node.number("min");
        const std::array<double, 3> range{min, node.number("max", 100), node.number("steps")};
        if (range != range_ || theme.em != measured_em_) measure_range(theme, range);
        value_ = node.number("value", min);
        const Value& given = node.value("value");
        show(theme, given.is_number() ? given : Value(value_));
    }

    /// The readout has room for the widest of a few values, so that the track keeps still while it is dragged.
    void measure_range(const Theme& theme, const std::array<double, 3>& range) {
        range_ = range;
        measured_em_ = theme.em;
        scale_ = SliderScale(range[0], range[1], range[2]);
        // Most readouts fit in this, so that the tracks of a form end together.
        readout_width_ = ems(theme, 1.8F);
        for (const double fraction : {0.0, 0.0444, 0.4444, 0.8888, 1.0}) {
            show(theme, scale_.value_at(fraction));
            readout_width_ = std::max(readout_width_, readout_.natural_width() + theme.hairline);
        }
    }

    void show(const Theme& theme, const Value& value) {
        const double number = value.number();
        const double rounded = std::abs(number) >= 1e6 ? std::round(number) : with_digits(number, 7);
        // An integer may have more digits than its double.
        readout_.set(theme, (rounded == number ? value : Value(rounded)).text(),
                     {.scale = has_imgui_shapes(theme) ? 1 : theme.small_text, .align = 1});
    }

    Widths control_widths(Node& node) override {
        const float beside = readout_width_ + node.theme().gap;
        return Widths::filling(ems(node.theme(), 3) + beside, ems(node.theme(), 10) + beside);
    }

    Heights control_heights(Node& node, float /*width*/) override {
        const float height = slider_height(node.theme());
        return {height, 0, height / 2};
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        const float beside = std::max(readout_width_, readout_.natural_width());
        const bool shows_readout = !has_imgui_shapes(theme) && rect.width >= beside + 2 * theme.em;
        const Rect bar{rect.x, rect.y, shows_readout ? rect.width - beside - theme.gap : rect.width, rect.height};
        double fraction = scale_.fraction_of(value_);
        if (track(theme, 0, bar, scale_.key_step(), fraction).pressed && !scale_.is_empty()) {
            if (const double chosen = scale_.value_at(fraction); chosen != value_) commit(node, chosen);
        }
        const float top = std::floor(rect.center().y - readout_.midline());
        const float width = readout_.natural_width();
        if (shows_readout) readout_.draw(theme, {rect.max().x - beside, top}, beside, theme.muted);
        if (has_imgui_shapes(theme) && width <= rect.width)
            readout_.draw(theme, {std::floor(rect.center().x - width / 2), top}, width, theme.text);
    }

    std::array<double, 3> range_{};
    float measured_em_ = 0;
    SliderScale scale_;
    double value_ = 0;
    TextBlock readout_;
    float readout_width_ = 0;
};

}  // namespace

WidgetFactory slider_widget() { return widget<Slider>(); }

}  // namespace ima2ui::basic
