#include <ima2ui/field.hpp>

#include "catalog/openui/views/common.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/slider_scale.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::openui {
namespace {

/// One grab, or two for a range.
class Slider : public Field {
    void update_control(Node& node) override {
        const double min = node.number("min");
        const double max = node.number("max", 100);
        const bool is_discrete = node.value("variant") == "discrete";
        const double step = node.number("step", is_discrete ? 1 : 0);
        const double steps = step > 0 && std::isfinite((max - min) / step) ? (max - min) / step : 0;
        scale_ = SliderScale(min, max, steps);
        steps_ = is_discrete && steps >= 2 && steps <= 24 ? steps : 0;

        const Value& given = node.value(node.value("value").is_nothing() ? "defaultValue" : "value");
        is_bare_ = node.value("value").is_number();
        const Value numbers = as_list(given);
        is_range_ = numbers.size() >= 2;
        values_ = {detail::to_number(numbers[0]).value_or(min), detail::to_number(numbers[1]).value_or(max)};
        if (is_range_) std::ranges::sort(values_);

        // Room for the widest of a few values, so that the track keeps still while it is dragged.
        readout_width_ = ems(node.theme(), 1.8F);
        for (const double fraction : {0.0, 0.0444, 0.4444, 0.8888, 1.0}) {
            show(node.theme(), {scale_.value_at(fraction), scale_.value_at(fraction)});
            readout_width_ = std::max(readout_width_, readout_.width() + node.theme().hairline);
        }
        show(node.theme(), values_);
    }

    void show(const Theme& theme, const std::array<double, 2>& values) {
        const std::string first = number_text(values[0]);
        readout_.set(theme, is_range_ ? fill_in(theme.words->range, {first, number_text(values[1])}) : first,
                     small_text(theme));
    }

    Widths control_widths(Node& node) override {
        const float beside = readout_width_ + node.theme().gap;
        return Widths::filling(ems(node.theme(), 4) + beside, ems(node.theme(), 10) + beside);
    }

    Heights control_heights(Node& node, float /*width*/) override {
        const float height = 2 * ems(node.theme(), 0.6F);
        return {height, 0, height / 2};
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        Rect bar = rect;
        if (const float beside = std::max(readout_width_, readout_.width()); rect.width >= beside + 3 * theme.em) {
            readout_.draw(theme, take_right(bar, beside, theme.gap), theme.muted, 1);
        }
        const std::array states{move_grab(node, bar, 0), is_range_ ? move_grab(node, bar, 1) : Press()};
        paint_bar(theme, bar, is_range_ ? grab_x(theme, bar, 0) : bar.x, grab_x(theme, bar, is_range_ ? 1 : 0));
        for (int stop = 0; steps_ > 0 && stop <= steps_; ++stop) {
            const ImVec2 center = grab_center(theme, bar, stop / steps_);
            fill({center.x, center.y + ems(theme, 0.3F), theme.hairline, ems(theme, 0.2F)},
                 with_alpha(theme.text, 0.3F));
        }
        for (std::size_t i = 0; i < (is_range_ ? 2 : 1); ++i)
            paint_grab(theme, bar, scale_.fraction_of(values_[i]), states[i]);
    }

    float grab_x(const Theme& theme, const Rect& bar, std::size_t grab) const {
        return grab_center(theme, bar, scale_.fraction_of(values_[grab])).x;
    }

    /// Each grab of a range has its own side of the bar, so that keys can go from one to the other, and the whole bar
    /// while the mouse takes hold of it.
    Rect reach_of(const Theme& theme, const Rect& bar, std::size_t grab) const {
        if (!is_range_ || (held_ == grab && ImGui::IsMouseDown(ImGuiMouseButton_Left))) return bar;
        Rect right = bar;
        const Rect left = take_left(right, (grab_x(theme, bar, 0) + grab_x(theme, bar, 1)) / 2 - bar.x);
        const Rect& own = grab == 0 ? left : right;
        return ImGui::IsMouseClicked(ImGuiMouseButton_Left) && is_pointed_at(own) ? bar : own;
    }

    Press move_grab(Node& node, const Rect& bar, std::size_t grab) {
        const Theme& theme = node.theme();
        double fraction = scale_.fraction_of(values_[grab]);
        const Press state = slide(static_cast<int>(grab), reach_of(theme, bar, grab), grab_width(theme, bar),
                                  scale_.key_step(), fraction);
        if (state.held) held_ = grab;
        if (!state.held && held_ == grab) held_.reset();
        if (!state.pressed || scale_.is_empty()) return state;
        double chosen = scale_.value_at(fraction);
        if (is_range_) chosen = grab == 0 ? std::min(chosen, values_[1]) : std::max(chosen, values_[0]);
        if (std::exchange(values_[grab], chosen) != chosen)
            commit(node, is_range_  ? Value::array({values_[0], values_[1]})
                         : is_bare_ ? Value(chosen)
                                    : Value::array({chosen}));
        return state;
    }

    SliderScale scale_;
    /// How many are marked.
    double steps_ = 0;
    std::array<double, 2> values_{};
    bool is_range_ = false;
    /// A state that holds a number goes on holding one.
    bool is_bare_ = false;
    std::optional<std::size_t> held_;
    Line readout_;
    float readout_width_ = 0;
};

}  // namespace

void bind_slider(Catalog& catalog) { catalog.bind("Slider", widget<Slider>()); }

}  // namespace ima2ui::openui
