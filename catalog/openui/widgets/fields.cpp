// FormControl, and the fields that stand in a frame: Input, TextArea, Select and DatePicker.

#include <ima2ui/field.hpp>

#include "catalog/openui/views/calendar_flyout.hpp"
#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/picker.hpp"
#include "protocol/base/date_time.hpp"

namespace ima2ui::openui {
namespace {

class FormControl : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const Node input = node.children("input").node(0);
        label_.set(theme, node.text("label"), label_style(theme));
        star_.set(theme, input.value("rules")["required"] == true && !label_.empty() ? "*" : "", label_style(theme));
        // What is wrong takes the hint's place.
        const bool shows_fault = input.state("touched").boolean() && !input.failed_checks().empty();
        hint_.set(theme, shows_fault ? Value() : node.text("hint"), small_text(theme));
    }

    Widths widths(Node& node) override {
        const Widths label = widened({label_.min_width(), label_.natural_width()}, star_room(node.theme()));
        return stacked(node.children("input").widths(), label);
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const Heights own = node.children("input").heights(width);
        const float top = label_.empty() ? 0 : label_.height(label_width(theme, width)) + ems(theme, 0.35F);
        input_ = {0, top, width, own.natural};
        const float below = hint_.empty() ? 0 : theme.label_gap + hint_.height(width);
        return {input_.max().y + below, 0, top + (own.midline < 0 ? theme.control_height / 2 : own.midline)};
    }

    void arrange(Node& node, ImVec2 /*size*/) override { node.children("input").place(input_); }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const float width = label_width(theme, box.width);
        label_.draw(theme, box.min(), width, node.ink());
        star_.draw(theme, {box.x + width + star_room(theme) - star_.natural_width(), box.y}, star_.natural_width(),
                   theme.error);
        node.children("input").draw();
        hint_.draw(theme, {box.x, box.y + input_.max().y + theme.label_gap}, box.width, theme.muted);
    }

private:
    float star_room(const Theme& theme) const { return star_.empty() ? 0 : star_.natural_width() + ems(theme, 0.15F); }
    float label_width(const Theme& theme, float width) const {
        return std::clamp(width - star_room(theme), 0.0F, label_.natural_width());
    }

    TextBlock label_;
    TextBlock star_;
    TextBlock hint_;
    Rect input_;
};

TextFieldKind input_kind(const Node& node) {
    using Variant = TextFieldKind::Variant;
    const Value& type = node.value("type");
    return {.variant = type == "password" ? Variant::obscured
                       : type == "number" ? Variant::number
                                          : Variant::short_text,
            .is_patient = true};
}

TextFieldKind text_area_kind(const Node& node) {
    const double rows = std::clamp(node.number("rows", 3), 1.0, 40.0);
    return {.variant = TextFieldKind::Variant::long_text,
            .lines = static_cast<float>(std::floor(rows)),
            .is_patient = true};
}

class Select : public SelectField {
    void update_control(Node& node) override {
        constexpr std::size_t most_options = 10'000;
        height_scale_ = pick(node.value("size"), {{"small", 0.86F}, {"large", 1.2F}}, 1);
        Children items = node.children("items");
        options_.resize(count_shown(node, "items", items.size(), most_options));
        std::size_t chosen = options_.size();
        for (std::size_t i = options_.size(); i-- > 0;) {
            const Node item = items.node(i);
            options_[i] = {item.value("value"), item.value(item.value("label").is_nothing() ? "value" : "label")};
            if (!node.value("value").is_nothing() && item.text("value") == node.text("value")) chosen = i;
        }
        show_chosen(node, chosen);
    }
};

class DatePicker : public Picker {
    void update_control(Node& node) override {
        is_range_ = node.value("mode") == "range";
        const Value& value = node.value("value");
        for (const Value* date : {value.is_object() ? &value["from"] : &value, &value["to"]}) {
            if (const auto problem = detail::date_problem(*date, "value"))
                node.report(Severity::warning, "value", *problem);
        }
        const std::optional<Day> from = flyout_.calendar.chosen = parse_day(value.is_object() ? value["from"] : value);
        const std::optional<Day> until = flyout_.calendar.chosen_until =
            is_range_ ? parse_day(value["to"]) : std::nullopt;
        const Words& words = *node.theme().words;
        std::string text = from ? day_text(*from, words) : value.is_object() ? "" : node.text("value").text();
        if (from && until && from->year == until->year)
            text = fill_in(words.day_and_month, {std::to_string(from->day), words.months[from->month - 1]});
        if (from && is_range_) text = fill_in(words.range, {text, until ? day_text(*until, words) : ""});
        show(node.theme(), text, is_range_ ? words.pick_days : words.pick_date);
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        const Press state = press(0, rect);
        if (state.pressed) flyout_.open(node.now());
        const Rect mark = paint(theme, rect, state, flyout_.is_open());
        icon_.draw(mark.min(), mark.width, theme.muted);

        const std::optional<Day> from = flyout_.calendar.chosen;
        const bool awaits_end = is_range_ && from && !flyout_.calendar.chosen_until;
        const std::optional<Day> picked = flyout_.draw(theme, rect, !is_range_ || awaits_end);
        if (!picked) return;
        if (!is_range_) return commit(node, iso_text(*picked));
        if (!awaits_end) return node.write("value", Value::object({{"from", iso_text(*picked)}}));
        commit(node, Value::object(
                         {{"from", iso_text(std::min(*from, *picked))}, {"to", iso_text(std::max(*from, *picked))}}));
    }

    /// Part 0 is the field, and the others are the days of the month that shows.
    Rect control(ImVec2 size, std::size_t part) const override {
        if (part == 0) return Field::control(size, 0);
        return flyout_.is_open() ? beside_field(size, flyout_.rect_of(part)) : Rect();
    }

    CalendarFlyout flyout_;
    IconShape icon_{"calendarToday"};
    bool is_range_ = false;
};

}  // namespace

void bind_fields(Catalog& catalog) {
    catalog.bind("FormControl", widget<FormControl>());
    catalog.bind("Input", text_field_widget(input_kind));
    catalog.bind("TextArea", text_field_widget(text_area_kind));
    catalog.bind("Select", widget<Select>());
    catalog.bind("SelectItem", widget_with<Part>("a Select"));
    catalog.bind("DatePicker", widget<DatePicker>());
}

}  // namespace ima2ui::openui
