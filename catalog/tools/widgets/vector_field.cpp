// It writes its value back in the form in which it came.

#include <ima2ui/field.hpp>

#include <array>
#include <cmath>

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/line.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/typed_number.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::tools {
namespace {

class VectorField : public Field {
    static constexpr std::array<std::string_view, 4> axes{"x", "y", "z", "w"};

    void update_control(Node& node) override {
        value_ = node.value("value");
        if (value_.is_array() && value_.size() > axes.size()) {
            node.report(Severity::warning, "value", {Code::data_error, "Only the first four numbers are shown."});
        }
        if (value_.is_object() && value_.size() > 0 && !value_["x"].is_defined()) {
            node.report(Severity::warning, "value", {Code::data_error, "Only the members x, y, z and w are shown."});
        }
        if (value_.size() == 0 && !detail::to_number(value_)) value_ = Value::array({0, 0, 0});
        count_ = value_.is_array() ? std::min(value_.size(), axes.size()) : 1;
        for (std::size_t i = 0; i < axes.size(); ++i) {
            if (value_[axes[i]].is_defined()) count_ = i + 1;
            const Value& part = value_.is_array() ? value_[i] : value_.is_object() ? value_[axes[i]] : value_;
            const Value number = detail::to_exact_number(part);
            numbers_[i] = number.is_defined() ? number : Value(0);
        }
        // ImGui asserts on a range that is wider than half of what a double holds.
        constexpr double largest = 1e300;
        range_.min = std::clamp(node.number("min", -largest), -largest, largest);
        range_.max = std::clamp(node.number("max", largest), range_.min, largest);
        range_.step = std::clamp(std::abs(node.number("step", 0.01)), 1e-9, 1e9);
        const auto is_whole = [](double number) { return std::abs(number - std::round(number)) <= number * 1e-6; };
        int decimals = 0;
        while (decimals < 9 && !is_whole(range_.step * std::pow(10, decimals))) ++decimals;
        range_.format = "%." + std::to_string(decimals) + "f";
        for (std::size_t i = 0; i < count_; ++i) {
            shown_[i].set(node.theme(),
                          localized_number(padded_number_text(numbers_[i], decimals), node.number_symbols()));
        }
        rounded_.clear();
        if (!typing_) return;
        if (typing_->part >= count_) return typing_.reset();
        // The agent's write shows at once, as it does in a TextField.
        if (numbers_[typing_->part] != typing_->written) start_typing(node, typing_->part);
    }

    bool is_unfinished() const override { return typing_ && typing_->is_unfinished; }

    Widths control_widths(Node& node) override {
        const float ems = node.theme().em * static_cast<float>(count_);
        return Widths::filling(std::round(3 * ems), std::round(4.5F * ems));
    }

    void draw_control(Node& node, const Rect& rect) override {
        constexpr std::array colors{IM_COL32(229, 84, 84, 255), IM_COL32(106, 190, 80, 255),
                                    IM_COL32(72, 140, 240, 255), IM_COL32(160, 165, 175, 255)};
        const Theme& theme = node.theme();
        gap_ = theme.label_gap;
        for (std::size_t i = 0; i < count_; ++i) {
            const Rect cell = part_of(rect, i);
            const SkinnedField skinned(theme, cell);
            typing_ && typing_->part == i ? draw_typed(node, cell) : draw_dragged(node, i, cell);
            outline_error(theme, cell);
            if (count_ == 1) continue;
            ImGui::PushClipRect(cell.min(), {cell.x + 3 * theme.hairline, cell.max().y}, true);
            fill(cell, colors[i], theme.control_rounding);
            ImGui::PopClipRect();
        }
    }

    void draw_dragged(Node& node, std::size_t part, const Rect& cell) {
        // From here on a double skips integers, so a drag would round the number.
        constexpr double first_inexact = 9007199254740992.0;
        double number = numbers_[part].number();
        const bool can_be_dragged = std::abs(number) < first_inexact;
        const DragResult result = drag_number(static_cast<int>(part), cell, range_, number);
        if (result == DragResult::typing_started) start_typing(node, part);
        if (result == DragResult::dragged && can_be_dragged && std::isfinite(number))
            commit(node, with_part(part, number + 0.0));
        const Theme& theme = node.theme();
        const Rect room = inset(cell, 3 * theme.hairline);
        (shown_[part].width() > room.width ? rounded(node, part) : shown_[part]).draw(theme, room, theme.text, 0.5F);
    }

    /// For a narrow cell, in which the digits that count might be cut.
    Line& rounded(const Node& node, std::size_t part) {
        if (rounded_.empty()) {
            rounded_.resize(count_);
            for (std::size_t i = 0; i < count_; ++i) {
                const double number = numbers_[i].number();
                const std::string text = std::abs(number) >= 100 ? number_text(number, 0) : number_text(number, {}, 3);
                rounded_[i].set(node.theme(), localized_number(text, node.number_symbols()));
            }
        }
        return rounded_[part];
    }

    void start_typing(const Node& node, std::size_t part) {
        typing_ = {.part = part, .before = numbers_[part], .written = numbers_[part]};
        text_.load(localized_number(numbers_[part].text(), node.number_symbols()));
        text_.select_all();
    }

    void draw_typed(Node& node, const Rect& cell) {
        if (text_.edit(static_cast<int>(typing_->part), cell)) write_typed(node);
        if (ImGui::IsItemActive()) return;
        typing_.reset();
        node.invalidate();
    }

    /// While the text cannot be used, the part has the number that it had before, and not that of the first digits.
    void write_typed(Node& node) {
        const NumberSymbols& symbols = node.number_symbols();
        const TypedNumber typed = read_typed_number(text_.text(), symbols);
        const Words& words = *node.theme().words;
        const auto limit = [&](double bound) { return localized_number(Value(bound).text(), symbols); };
        std::string error;
        if (!typed.number.is_defined()) {
            error = number_error(typed, symbols, words);
        } else if (typed.number != typing_->before && typed.number.number() < range_.min) {
            error = fill_in(words.at_least, {limit(range_.min)});
        } else if (typed.number != typing_->before && typed.number.number() > range_.max) {
            error = fill_in(words.at_most, {limit(range_.max)});
        }
        typing_->written = error.empty() ? typed.number : typing_->before;
        typing_->is_unfinished = typed.plain.empty() && is_start_of_number(text_.text(), symbols);
        if (error.empty()) return commit(node, with_part(typing_->part, typed.number));
        node.write_invalid("value", with_part(typing_->part, typing_->before), error);
        touch(node);
    }

    Rect control(ImVec2 size, std::size_t part) const override {
        return part < count_ ? part_of(Field::control(size, 0), part) : Rect();
    }

    Rect part_of(const Rect& rect, std::size_t index) const {
        const auto edge = [&](std::size_t i) {
            return std::floor((rect.width + gap_) * static_cast<float>(i) / static_cast<float>(count_));
        };
        return {rect.x + edge(index), rect.y, std::max(1.0F, edge(index + 1) - edge(index) - gap_), rect.height};
    }

    Value with_part(std::size_t index, const Value& number) const {
        Value whole = value_;
        (whole.is_array() ? whole.edit(index) : whole.is_object() ? whole.edit(axes[index]) : whole) = number;
        return whole;
    }

    struct Typing {
        std::size_t part = 0;
        Value before;
        Value written;
        bool is_unfinished = false;
    };

    Value value_;
    std::array<Value, 4> numbers_;
    std::array<Line, 4> shown_;
    std::vector<Line> rounded_;
    std::size_t count_ = 1;
    DragRange range_;
    std::optional<Typing> typing_;
    FieldText text_;
    float gap_ = 0;
};

}  // namespace

WidgetFactory vector_field_widget() { return widget<VectorField>(); }

}  // namespace ima2ui::tools
