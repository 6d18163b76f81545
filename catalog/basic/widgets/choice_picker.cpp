#include <ima2ui/field.hpp>

#include <cmath>
#include <unordered_set>

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/flow.hpp"
#include "catalog/views/paint.hpp"
#include "protocol/base/case_folding.hpp"

namespace ima2ui::basic {
namespace {

class ChoicePicker : public Field {
    struct Option {
        TextBlock label;
        Value value;
        bool is_picked = false;
        bool is_shown = true;
        Rect rect;
    };

    void update_control(Node& node) override {
        const Theme& theme = node.theme();
        is_multiple_ = node.value("variant") == "multipleSelection";
        as_chips_ = node.value("displayStyle") == "chips";
        has_filter_ = node.boolean("filterable");
        filter_.load(has_filter_ ? node.state("filter").string() : "");
        filter_hint_.set(theme, has_filter_ ? theme.words->filter : "");

        const Value& value = node.value("value");
        picked_ = value.is_array() ? value : value.string().empty() ? Value::array() : Value::array({value});
        is_full_ = is_multiple_ && static_cast<double>(picked_.size()) >= node.number("maxAllowedSelections", HUGE_VAL);
        std::unordered_set<std::string> picked;
        for (const Value& item : picked_.items()) picked.emplace(node.as_text(item).string());

        const Value& given = node.value("options");
        const std::string wanted = detail::case_folded(filter_.text());
        options_.resize(given.is_array() ? given.size() : 0);
        for (std::size_t i = 0; i < options_.size(); ++i) {
            Option& option = options_[i];
            option.value = given[i]["value"];
            const Value label = node.as_text(given[i]["label"].is_defined() ? given[i]["label"] : option.value);
            option.label.set(theme, label, {.scale = as_chips_ ? theme.small_text : 1});
            option.is_picked = picked.contains(option.value.text());
            option.is_shown = wanted.empty() || detail::case_folded(label.string()).find(wanted) != std::string::npos;
        }
        no_match_.set(theme, std::ranges::none_of(options_, &Option::is_shown) && !wanted.empty()
                                 ? theme.words->nothing_matches
                                 : "");
    }

    Widths control_widths(Node& node) override {
        const Theme& theme = node.theme();
        Widths result{.fills = has_filter_};
        float in_one_line = 0;
        for (const Option& option : options_) {
            result.min = std::max(result.min, option.label.min_width() + beside_label(theme));
            result.natural = std::max(result.natural, option.label.natural_width() + beside_label(theme));
            in_one_line += option.label.natural_width() + beside_label(theme) + spacing(theme);
        }
        if (as_chips_) result.natural = std::max(result.natural, in_one_line - spacing(theme));
        if (has_filter_) result.natural = std::max(result.natural, ems(theme, 10));
        return result;
    }

    Heights control_heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        // With no width to fill, each option starts a line.
        Flow flow(as_chips_ ? width : 0, spacing(theme));
        if (has_filter_) flow.add(width, theme.control_height);
        for (Option& option : options_) {
            if (!option.is_shown) continue;
            const float own = std::min(width, option.label.natural_width() + beside_label(theme));
            const float text = option.label.height(own - beside_label(theme));
            option.rect = flow.add(own, as_chips_ ? text + 2 * chip_padding(theme).y
                                                  : std::max(mark_drop(theme) + text, mark_size(theme)));
        }
        if (!no_match_.empty()) flow.add(width, no_match_.height(width));
        return {flow.height()};
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        if (has_filter_ &&
            edit_field(theme, filter_, filter_hint_, {rect.x, rect.y, rect.width, theme.control_height})) {
            node.set_state("filter", filter_.text());
        }
        no_match_.draw(theme, {rect.x, rect.y + theme.control_height + spacing(theme)}, rect.width, theme.muted);
        for (std::size_t i = 0; i < options_.size(); ++i) {
            Option& option = options_[i];
            if (!option.is_shown) continue;
            const Rect box = moved(option.rect, rect.min());
            const bool is_available = option.is_picked || !is_full_;
            const Press state = is_available ? press(static_cast<int>(i) + 1, box) : Press();
            if (state.pressed) pick(node, option);
            if (is_worth_drawing(box)) paint(theme, option, box, state, is_available ? node.ink() : theme.muted);
        }
    }

    Rect control(ImVec2 size, std::size_t part) const override {
        return part < options_.size() ? moved(options_[part].rect, Field::control(size, 0).min()) : Rect();
    }

    void paint(const Theme& theme, Option& option, const Rect& box, const Press& state, ImU32 ink) const {
        const float room = box.width - beside_label(theme);
        if (!as_chips_) {
            (is_multiple_ ? paint_check_box : paint_radio_button)(theme, box.min(), option.is_picked, state);
            option.label.draw(theme, {box.x + mark_indent(theme), box.y + mark_drop(theme)}, room, ink);
            return;
        }
        option.label.draw(theme, moved(box, chip_padding(theme)).min(), room,
                          paint_chip(theme, box, option.is_picked, state, ink));
    }

    /// Picked values that are not among the options stay.
    void pick(Node& node, const Option& option) const {
        if (!option.value.is_defined()) return;
        Value next = Value::array();
        for (const Value& item : picked_.items()) {
            if (is_multiple_ && item.text() != option.value.text()) next.push(item);
        }
        if (!is_multiple_ || !option.is_picked) next.push(option.value);
        if (next != picked_) commit(node, std::move(next));
    }

    float beside_label(const Theme& theme) const { return as_chips_ ? 2 * chip_padding(theme).x : mark_indent(theme); }
    static float spacing(const Theme& theme) { return std::round(theme.gap * 0.75F); }

    std::vector<Option> options_;
    Value picked_;
    FieldText filter_;
    TextBlock filter_hint_;
    TextBlock no_match_;
    bool is_multiple_ = false;
    bool is_full_ = false;
    bool as_chips_ = false;
    bool has_filter_ = false;
};

}  // namespace

WidgetFactory choice_picker_widget() { return widget<ChoicePicker>(); }

}  // namespace ima2ui::basic
