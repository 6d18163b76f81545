// It writes its keys back in the form in which they came, with any other members that they have.

#include <ima2ui/field.hpp>

#include "catalog/tools/diagrams/widgets.hpp"
#include "catalog/tools/widgets/reading.hpp"
#include "catalog/views/data/axes.hpp"
#include "catalog/views/data/curve.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/slider_scale.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t most_keys = 2000;

class CurveEdit : public Field {
    struct CurveKey {
        double x = 0;
        double y = 0;
        /// In the data.
        std::size_t index = 0;
    };
    enum class Grip : std::uint8_t { none, mouse, keys };

    void update_control(Node& node) override {
        const Theme& theme = node.theme();
        const Value value = list_in(node, "value");
        // The agent has changed it, and the key that is held may be another now.
        if (value != value_) grip_ = Grip::none;
        value_ = value;
        left_out_.clear();
        const std::size_t count = left_out_.limit(node, "value", value_.size(), most_keys);
        keys_.clear();
        for (std::size_t i = 0; i < count; ++i) {
            const std::optional<double> x = usable_number(value_[i].is_array() ? value_[i][0] : value_[i]["x"]);
            const std::optional<double> y = usable_number(value_[i].is_array() ? value_[i][1] : value_[i]["y"]);
            if (x && y) keys_.push_back({*x, *y, i});
        }
        left_out_.add(node, "value", count - keys_.size(), "a key needs numbers as its x and y");
        std::ranges::stable_sort(keys_, {}, &CurveKey::x);
        current_ = std::min(current_, std::max<std::size_t>(keys_.size(), 1) - 1);
        marks_.set(theme, reference_lines_in(node, "marks", left_out_));
        playhead_ = usable_number(node.value("playhead"));
        const Value& interpolation = node.value("interpolation");
        interpolation_ = interpolation == "linear" ? Curve::straight
                         : interpolation == "step" ? Curve::held
                                                   : Curve::smooth;
        // The axes must not move under a key that is being dragged.
        if (grip_ == Grip::none) set_scales(node);
        axes_.set(theme, GridLines::both, node.value("xLabel"), Value(), {});
        axes_.set_x_ticks(theme, ticks_of(x_scale_));
        axes_.set_y_ticks(theme, ticks_of(y_scale_));
        make_line();
        readout_.forget();
    }

    /// A limit that is given bounds the edits. A key that lies past it is still shown.
    void set_scales(const Node& node) {
        Extent across;
        Extent up;
        for (const CurveKey& key : keys_) {
            across.add(key.x);
            up.add(key.y);
        }
        marks_.add_to(across);
        const auto scale_for = [&](Extent data, const char* least, const char* most, double room, Extent& limits) {
            std::optional<double> min = usable_number(node.value(least));
            std::optional<double> max = usable_number(node.value(most));
            limits = {min.value_or(-1e99), std::max(max.value_or(1e99), min.value_or(-1e99))};
            if (min && data.low < *min) min.reset();
            if (max && data.high > *max) max.reset();
            if (data.empty()) data = {min.value_or(0), min.value_or(0) + 1};
            // Some room to drag into.
            const double more = (data.high - data.low) * room;
            return Scale({data.low - (data.low < 0 ? more : 0), data.high + more}, min, max, 5);
        };
        x_scale_ = scale_for(across, "xMin", "xMax", 0, x_limits_);
        y_scale_ = scale_for(up, "min", "max", 0.05, y_limits_);
    }

    /// Before the first key and after the last, it stays level.
    void make_line() {
        line_.clear();
        for (const CurveKey& key : keys_)
            line_.push_back({x_scale_.fraction(key.x), y_scale_.fraction(key.y), 0, line_.empty()});
        line_ =
            along_curve(line_, interpolation_, static_cast<int>(std::min<std::size_t>(16, 400 / (keys_.size() + 1))));
        if (line_.empty()) return;
        if (line_.front().x > 0) line_.insert(line_.begin(), {0, line_.front().first});
        if (line_.back().x < 1) line_.push_back({1, line_.back().first});
    }

    Widths control_widths(Node& node) override { return Widths::filling(ems(node.theme(), 8), ems(node.theme(), 20)); }

    Heights control_heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float height =
            std::clamp(std::round(width * 0.4F), ems(theme, 6), ems(theme, 11)) + axes_.lay_out(theme, width);
        reach_ = ems(theme, 0.6F);
        area_ = axes_.area_in(theme, {0, 0, width - reach_ / 2, height});
        return {height};
    }

    Rect control(ImVec2 size, std::size_t part) const override {
        const auto key = std::ranges::find(keys_, part, &CurveKey::index);
        if (key == keys_.end()) return {};
        const ImVec2 point = point_of(moved(area_, Field::control(size, 0).min()), *key);
        return {point.x - 1, point.y - 1, 2, 2};
    }

    ImVec2 point_of(const Rect& area, const CurveKey& key) const {
        return point_in(area, x_scale_.fraction(key.x), y_scale_.fraction(key.y));
    }

    std::optional<std::size_t> key_near(const Rect& area, ImVec2 point) const {
        const auto distance = [&](const CurveKey& key) {
            return std::hypot(point_of(area, key).x - point.x, point_of(area, key).y - point.y);
        };
        const auto nearest = std::ranges::min_element(keys_, {}, distance);
        return nearest != keys_.end() && distance(*nearest) <= reach_
                   ? std::optional<std::size_t>(nearest - keys_.begin())
                   : std::nullopt;
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        const Rect area = moved(area_, rect.min());
        const Steering input = steer(0, inset(area, -reach_ / 2, -reach_ / 2), Zooming::off);
        const Grip grip_before = grip_;
        const std::optional<std::size_t> pointed =
            input.is_entered ? follow_keys(node, input) : follow_mouse(node, area, input);
        if (grip_before != Grip::none && grip_ == Grip::none) node.invalidate();

        axes_.draw(theme, {rect.x, rect.y, rect.width - reach_ / 2, rect.height}, 6 * theme.em);
        marks_.draw(theme, area, x_scale_, Axis::horizontal);
        if (playhead_)
            fill({std::round(point_in(area, x_scale_.fraction(*playhead_), 0).x) - theme.hairline, area.y,
                  2 * theme.hairline, area.height},
                 with_alpha(theme.accent, 0.7F));
        if (has_room_to_draw(4 * static_cast<int>(line_.size()))) {
            for (const Mark& mark : line_) ImGui::GetWindowDrawList()->PathLineTo(point_in(area, mark.x, mark.first));
            stroke_path(theme.plot_line, std::max(1.5F, theme.em / 9));
        }
        float last_x = -1;
        for (std::size_t i = 0; i < keys_.size() && has_room_to_draw(); ++i) {
            const ImVec2 point = point_of(area, keys_[i]);
            // Where keys are too dense to tell apart, a few stand for them.
            if (pointed != i && keys_.size() > 100 && point.x - last_x < reach_) continue;
            last_x = point.x;
            const float radius = theme.em * (pointed == i ? 0.38F : 0.29F);
            fill_disc(point, radius, pointed == i ? theme.text : theme.plot_line);
            fill_disc(point, radius - 2 * theme.hairline,
                      pointed == i && grip_ != Grip::none ? theme.accent : theme.background);
        }
        left_out_.draw(theme, area);
        outline_error(theme, area);
        if (!pointed || *pointed >= keys_.size()) return;
        readout_.show(theme, *pointed, [&] {
            return std::pair(Value(), std::vector<Key>{{"x", 0, number_text(keys_[*pointed].x)},
                                                       {"y", 0, number_text(keys_[*pointed].y)}});
        });
    }

    /// These two give the key that the user is on.
    std::optional<std::size_t> follow_mouse(Node& node, const Rect& area, const Steering& input) {
        const ImVec2 mouse = ImGui::GetMousePos();
        if (grip_ != Grip::mouse || !input.press.held) grip_ = Grip::none;
        const auto value_under_mouse = [&] {
            return CurveKey{
                std::lerp(x_scale_.low(), x_scale_.high(), std::clamp((mouse.x - area.x) / area.width, 0.0F, 1.0F)),
                std::lerp(y_scale_.low(), y_scale_.high(),
                          std::clamp((area.max().y - mouse.y) / area.height, -0.5F, 1.5F))};
        };
        if (grip_ == Grip::mouse) {
            if ((input.drag.x != 0 || input.drag.y != 0) && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))
                move_key(node, value_under_mouse());
            return current_;
        }
        const std::optional<std::size_t> pointed = input.press.hovered ? key_near(area, mouse) : std::nullopt;
        if (pointed) current_ = *pointed;
        const bool is_double = input.grabs && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        if (pointed && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            remove_key(node);
            return std::nullopt;
        }
        if (!pointed && is_double) add_key(node, value_under_mouse());
        if (input.grabs && (pointed || is_double) && !keys_.empty()) grip_ = Grip::mouse;
        return pointed;
    }

    std::optional<std::size_t> follow_keys(Node& node, const Steering& input) {
        if (input.adds) {
            const CurveKey from = keys_.empty() ? CurveKey{x_scale_.low(), y_scale_.low()} : keys_[current_];
            const CurveKey to = current_ + 1 < keys_.size() ? keys_[current_ + 1] : CurveKey{x_scale_.high(), from.y};
            add_key(node, {(from.x + to.x) / 2, (from.y + to.y) / 2});
        } else if (input.removes && !keys_.empty()) {
            remove_key(node);
        }
        if (keys_.empty()) return std::nullopt;
        if (input.activates) grip_ = grip_ == Grip::keys ? Grip::none : Grip::keys;
        if (grip_ == Grip::keys && (input.step.x != 0 || input.step.y != 0)) {
            const double share = ImGui::GetIO().KeyShift ? 1 : 0.1;
            move_key(node, {keys_[current_].x + input.step.x * x_scale_.step() * share,
                            keys_[current_].y - input.step.y * y_scale_.step() * share});
        } else if (input.step.x != 0) {
            current_ =
                input.step.x < 0 ? std::max<std::size_t>(current_, 1) - 1 : std::min(current_ + 1, keys_.size() - 1);
        }
        return current_;
    }

    /// To about a pixel, in round numbers.
    static double snapped(double value, const Scale& scale, const Extent& limits) {
        const double unit = std::pow(10, std::floor(std::log10(scale.step() / 20)));
        return std::clamp(with_digits(std::round(value / unit) * unit, 14), limits.low, limits.high);
    }

    static Value with_place(Value item, const CurveKey& key) {
        (item.is_array() ? item.edit(std::size_t{0}) : item.edit("x")) = key.x;
        (item.is_array() ? item.edit(std::size_t{1}) : item.edit("y")) = key.y;
        return item;
    }

    /// A key stays between its neighbours, and a coordinate that is not moved keeps its digits.
    void move_key(Node& node, const CurveKey& to) {
        CurveKey& key = keys_[current_];
        const double first = current_ > 0 ? keys_[current_ - 1].x : std::min(key.x, x_scale_.low());
        const double last = current_ + 1 < keys_.size() ? keys_[current_ + 1].x : std::max(key.x, x_limits_.high);
        const double x = to.x == key.x ? key.x : snapped(to.x, x_scale_, x_limits_);
        // At the same x the two might change places.
        if ((x > first || (current_ == 0 && x == first)) && (x < last || (current_ + 1 == keys_.size() && x == last)))
            key.x = x;
        if (to.y != key.y) key.y = snapped(to.y, y_scale_, y_limits_);
        value_.edit(key.index) = with_place(value_[key.index], key);
        commit(node, value_);
    }

    void add_key(Node& node, CurveKey key) {
        if (value_.size() >= most_keys) return;
        key = {snapped(key.x, x_scale_, x_limits_), snapped(key.y, y_scale_, y_limits_)};
        current_ = static_cast<std::size_t>(std::ranges::upper_bound(keys_, key.x, {}, &CurveKey::x) - keys_.begin());
        key.index = current_ > 0 ? keys_[current_ - 1].index + 1 : 0;
        Value all = Value::array();
        for (std::size_t i = 0; i <= value_.size(); ++i) {
            if (i == key.index) all.push(with_place(value_[0].is_array() ? Value::array() : Value::object(), key));
            if (i < value_.size()) all.push(value_[i]);
        }
        keys_.insert(keys_.begin() + static_cast<std::ptrdiff_t>(current_), key);
        commit(node, value_ = all);
    }

    void remove_key(Node& node) {
        Value rest = Value::array();
        for (std::size_t i = 0; i < value_.size(); ++i) {
            if (i != keys_[current_].index) rest.push(value_[i]);
        }
        keys_.erase(keys_.begin() + static_cast<std::ptrdiff_t>(current_));
        current_ = std::max<std::size_t>(current_, 1) - 1;
        grip_ = Grip::none;
        commit(node, value_ = rest);
    }

    Value value_;
    /// By ascending x.
    std::vector<CurveKey> keys_;
    std::size_t current_ = 0;
    Grip grip_ = Grip::none;
    Curve interpolation_ = Curve::smooth;
    std::vector<Mark> line_;
    Scale x_scale_;
    Scale y_scale_;
    Extent x_limits_;
    Extent y_limits_;
    Axes axes_;
    ReferenceLines marks_;
    std::optional<double> playhead_;
    /// Relative to the control.
    Rect area_;
    /// How far from a key the mouse finds it.
    float reach_ = 0;
    Readout readout_;
    LeftOut left_out_;
};

}  // namespace

WidgetFactory curve_widget() { return widget<CurveEdit>(); }

}  // namespace ima2ui::tools
