#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "catalog/basic/widgets/input.hpp"
#include "catalog/basic/widgets/paint.hpp"
#include "catalog/basic/widgets/widgets.hpp"

namespace ima2ui::basic {
namespace {

/// Through decimal text, so that 3 × 0.1 is 0.3.
double with_digits(double number, int digits) {
    std::array<char, 32> text{};
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::scientific, digits - 1);
    std::from_chars(text.data(), written.ptr, number);
    return number + 0.0;  // No negative zero.
}

/// The values that a slider can take.
class Scale {
public:
    Scale() = default;
    Scale(double min, double max, double steps) : min_(min), max_(std::max(min, max)), is_stepped_(steps >= 1) {
        // Halves, since the whole range may be too large for a double.
        const double half = max_ / 2 - min_ / 2;
        const bool counts_units = half >= 25 && half <= 2500;
        step_ = is_stepped_ ? half / steps * 2 : counts_units ? 1 : std::pow(10, std::floor(std::log10(half / 25)));
        key_step_ = half > 0 ? std::max(step_ / 2 / half, is_stepped_ ? 0 : 0.01) : 0;
    }

    bool is_empty() const { return key_step_ <= 0; }
    double key_step() const { return key_step_; }

    double fraction_of(double value) const {
        return is_empty() ? 0 : std::clamp((value / 2 - min_ / 2) / (max_ / 2 - min_ / 2), 0.0, 1.0);
    }

    double value_at(double fraction) const {
        if (fraction <= 0 || is_empty()) return min_;
        if (fraction >= 1) return max_;
        const double exact = std::lerp(min_, max_, fraction);
        const double start = is_stepped_ ? min_ : 0;
        const double snapped = start + std::round((exact - start) / step_) * step_;
        if (!std::isfinite(snapped)) return exact;
        return std::abs(snapped) < step_ * 1e-9 ? 0 : std::clamp(with_digits(snapped, 14), min_, max_);
    }

private:
    double min_ = 0;
    double max_ = 0;
    bool is_stepped_ = false;
    double step_ = 0;
    double key_step_ = 0;
};

class Slider : public Input {
    void update_control(Node& node) override {
        const Theme& theme = node.theme();
        const double min = node.number("min");
        const std::array<double, 3> range{min, node.number("max", 100), node.number("steps")};
        if (range != range_ || theme.em != measured_em_) measure_range(theme, range);
        value_ = node.number("value", min);
        show(theme, value_);
    }

    /// The readout has room for the widest of a few values, so that the track keeps still while it is dragged.
    void measure_range(const Theme& theme, const std::array<double, 3>& range) {
        range_ = range;
        measured_em_ = theme.em;
        scale_ = Scale(range[0], range[1], range[2]);
        // Most readouts fit in this, so that the tracks of a form end together.
        readout_width_ = std::round(1.8F * theme.em);
        for (const double fraction : {0.0, 0.0444, 0.4444, 0.8888, 1.0}) {
            show(theme, scale_.value_at(fraction));
            readout_width_ = std::max(readout_width_, readout_.natural_width() + theme.hairline);
        }
    }

    void show(const Theme& theme, double value) {
        readout_.set(theme, Value(std::abs(value) >= 1e6 ? std::round(value) : with_digits(value, 7)).text(),
                     {.scale = theme.small_text, .align = 1});
    }

    Widths control_widths(Node& node) override {
        const float em = node.theme().em;
        const float beside = readout_width_ + node.theme().gap;
        return {std::round(3 * em) + beside, std::round(10 * em) + beside, true};
    }

    Heights control_heights(Node& node, float /*width*/) override {
        const float height = 2 * std::round(node.theme().em * 0.6F);
        return {height, 0, height / 2};
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        const float beside = std::max(readout_width_, readout_.natural_width());
        const bool shows_readout = rect.width >= beside + 2 * theme.em;
        const Rect bar{rect.x, rect.y, shows_readout ? rect.width - beside - theme.gap : rect.width, rect.height};
        double fraction = scale_.fraction_of(value_);
        if (track(theme, 0, bar, scale_.key_step(), fraction).pressed && !scale_.is_empty()) {
            if (const double chosen = scale_.value_at(fraction); chosen != value_) commit(node, chosen);
        }
        if (!shows_readout) return;
        readout_.draw(theme, {rect.max().x - beside, std::floor(rect.center().y - readout_.midline())}, beside,
                      theme.muted);
    }

    std::array<double, 3> range_{};
    float measured_em_ = 0;
    Scale scale_;
    double value_ = 0;
    TextBlock readout_;
    float readout_width_ = 0;
};

}  // namespace

WidgetFactory slider_widget() { return widget<Slider>(); }

}  // namespace ima2ui::basic
