#include <ima2ui/field.hpp>
#include <ima2ui/icon.hpp>

#include <algorithm>
#include <cmath>

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/calendar.hpp"
#include "catalog/views/paint.hpp"
#include "protocol/base/date_time.hpp"

namespace ima2ui::basic {
namespace {

using detail::DateTime;

constexpr int last_year = 9999;

/// A bound as the clock of the value would show it.
std::optional<DateTime> read_bound(const Value& text, const std::optional<DateTime>& value) {
    const std::optional<DateTime> bound = DateTime::read(text);
    if (!bound || !value || !bound->offset_minutes || !value->offset_minutes || !bound->has_date) return bound;
    const DateTime shifted = DateTime::from_unix_time(bound->unix_time() + 60.0 * *value->offset_minutes);
    return shifted.year >= 0 && shifted.year <= last_year ? shifted : bound;
}

/// Compares the parts that both have.
std::strong_ordering compare(const DateTime& one, const DateTime& other) {
    if (one.has_date && other.has_date && day_of(one) != day_of(other)) return day_of(one) <=> day_of(other);
    if (!one.has_time || !other.has_time) return std::strong_ordering::equal;
    return std::tie(one.hour, one.minute, one.second) <=> std::tie(other.hour, other.minute, other.second);
}

void set_day(DateTime& moment, const Day& day) {
    std::tie(moment.year, moment.month, moment.day) = std::tie(day.year, day.month, day.day);
    moment.has_date = true;
}

void move_to(DateTime& moment, const DateTime& bound) {
    if (moment.has_date && bound.has_date) set_day(moment, day_of(bound));
    if (!moment.has_time || !bound.has_time) return;
    std::tie(moment.hour, moment.minute, moment.second) = std::tie(bound.hour, bound.minute, bound.second);
    moment.has_seconds = moment.has_seconds || bound.second != 0;
}

/// A field that shows the value, and unfolds a calendar and sliders for the time below itself. Parts that it does not
/// offer, such as the offset, stay as the agent wrote them.
class DateTimeInput : public Field {
    void update_control(Node& node) override {
        for (const std::string_view name : {"value", "min", "max"}) {
            if (const auto problem = detail::date_problem(node.value(name), name))
                node.report(Severity::warning, name, *problem);
        }
        value_ = DateTime::read(node.value("value"));
        offers_date_ = node.boolean("enableDate");
        offers_time_ = node.boolean("enableTime");
        if (!offers_date_ && !offers_time_) {
            offers_date_ = !value_ || value_->has_date;
            offers_time_ = value_ && value_->has_time;
        }
        min_ = read_bound(node.value("min"), value_);
        max_ = read_bound(node.value("max"), value_);
        is_open_ = node.state("open").boolean();

        const Words& words = *node.theme().words;
        // What is not a date is shown as it is.
        const Value shown = value_ ? Value(readable(*value_, words)) : node.text("value");
        is_empty_ = shown.string().empty();
        shown_ = is_empty_ ? Value(offers_date_ ? words.pick_date : words.pick_time) : shown;
        text_.set(node.theme(), shown_);
        update_calendar(node);
    }

    void update_calendar(const Node& node) {
        calendar_ = {.today = day_of(DateTime::from_unix_time(node.now()))};
        if (value_ && value_->has_date) calendar_.chosen = day_of(*value_);
        if (min_ && min_->has_date) calendar_.earliest = day_of(*min_);
        if (max_ && max_->has_date) calendar_.latest = day_of(*max_);
        const Day start =
            calendar_.chosen.value_or(std::max(calendar_.earliest, std::min(calendar_.today, calendar_.latest)));
        calendar_.page = static_cast<int>(
            std::clamp(node.state("page").number(Calendar::page_of(start)), 0.0, last_year * 12 + 11.0));
    }

    std::string readable(const DateTime& moment, const Words& words) const {
        std::string text = moment.has_date && offers_date_ ? day_text(day_of(moment), words) : "";
        if (moment.has_time && offers_time_) {
            text += (text.empty() ? "" : ", ") + detail::zero_padded(moment.hour, 2) + ":" +
                    detail::zero_padded(moment.minute, 2);
        }
        return text;
    }

    Widths control_widths(Node& node) override {
        const Theme& theme = node.theme();
        const float field =
            std::min(text_.natural_width(), ems(theme, 12)) + 3 * theme.control_padding + mark_size(theme);
        const float panel = ems(theme, 11);
        return Widths::filling(is_open_ ? std::max(field, panel) : field, std::max(field, panel));
    }

    Heights control_heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        field_ = {0, 0, width, theme.control_height};
        panel_ = {0, field_.height + theme.label_gap, std::min(width, ems(theme, 16)), 2 * theme.label_gap};
        grid_ = {theme.label_gap, panel_.y + theme.label_gap, panel_.width - 2 * theme.label_gap,
                 offers_date_ ? Calendar::height(theme) : 0};
        panel_.height += grid_.height + (offers_time_ ? 2 * theme.control_height : 0);
        return {is_open_ ? panel_.max().y : field_.height, 0, field_.height / 2};
    }

    void draw_control(Node& node, const Rect& rect) override {
        draw_field(node, moved(field_, rect.min()));
        if (!is_open_) return;
        const Theme& theme = node.theme();
        fill(moved(panel_, rect.min()), theme.card, theme.control_rounding);
        outline(moved(panel_, rect.min()), theme.border, theme.control_rounding, theme.hairline);
        const Rect grid = moved(grid_, rect.min());
        if (offers_date_) draw_calendar(node, grid);
        if (!offers_time_) return;
        const Rect line{grid.x + theme.label_gap, grid.max().y, grid.width - 2 * theme.label_gap, theme.control_height};
        draw_time_slider(node, line, theme.words->hour, &DateTime::hour, 23);
        draw_time_slider(node, moved(line, {0, line.height}), theme.words->minute, &DateTime::minute, 59);
    }

    void draw_field(Node& node, const Rect& rect) {
        const Theme& theme = node.theme();
        const Press state = press(0, rect);
        if (state.pressed) set_open(node, !is_open_);
        const Rect mark = paint_picker(theme, rect, state, is_open_, shows_error());
        if (text_.natural_width() > mark.x - rect.x - theme.control_padding) {
            // The time matters more than the icon.
            squeezed_.set(theme, shown_, {.scale = theme.small_text});
            return squeezed_.draw(theme, inset(rect, theme.label_gap), is_empty_ ? theme.muted : theme.text);
        }
        if (offers_date_) {
            icon_.draw(mark.min(), mark.width, theme.muted);
        } else {
            paint_chevron(theme, {mark.center().x, rect.center().y}, is_open_ ? ImGuiDir_Up : ImGuiDir_Down,
                          theme.muted);
        }
        draw_in_field(theme, text_, {rect.x, rect.y, mark.x - rect.x, rect.height},
                      is_empty_ ? theme.muted : theme.text);
    }

    void draw_calendar(Node& node, const Rect& rect) {
        const int page = calendar_.page;
        const std::optional<Day> picked = calendar_.draw(node.theme(), rect);
        if (calendar_.page != page) node.set_state("page", calendar_.page);
        if (!picked) return;
        DateTime moment = value_.value_or(DateTime());
        set_day(moment, *picked);
        choose(node, moment);
        if (!offers_time_) set_open(node, false);
    }

    void draw_time_slider(Node& node, const Rect& line, std::string_view name, int DateTime::* part, int last) {
        const Theme& theme = node.theme();
        DateTime moment = value_.value_or(DateTime());
        const float indent = ems(theme, 2.6F);
        draw_centered(name, {line.x, line.y, indent - theme.label_gap, line.height}, theme.muted);
        double fraction = static_cast<double>(moment.*part) / last;
        const Rect bar{line.x + indent, line.y, std::max(1.0F, line.width - indent), line.height};
        if (!track(theme, last, bar, 1.0 / last, fraction).pressed) return;
        if (offers_date_ && !moment.has_date) set_day(moment, calendar_.today);
        moment.*part = static_cast<int>(std::lround(fraction * last));
        choose(node, moment);
    }

    void choose(Node& node, DateTime moment) const {
        if (offers_time_ && !moment.has_time) moment.has_time = moment.has_seconds = true;
        if (min_ && compare(moment, *min_) < 0) move_to(moment, *min_);
        if (max_ && compare(moment, *max_) > 0) move_to(moment, *max_);
        if (!value_ || moment.text() != value_->text()) commit(node, moment.text());
    }

    static void set_open(Node& node, bool is_open) {
        node.set_state("open", is_open ? Value(true) : Value());
        node.set_state("page", Value());
    }

    /// Part 0 is the field, and the others are the days of the month that shows.
    Rect control(ImVec2 size, std::size_t part) const override {
        const Rect own =
            part == 0 ? field_ : calendar_.cell_of(static_cast<int>(std::min<std::size_t>(part, 31)), grid_);
        return moved(own, Field::control(size, 0).min());
    }

    std::optional<DateTime> value_;
    std::optional<DateTime> min_;
    std::optional<DateTime> max_;
    bool offers_date_ = false;
    bool offers_time_ = false;
    bool is_open_ = false;
    bool is_empty_ = true;
    Value shown_;
    TextBlock text_;
    TextLine squeezed_;
    IconShape icon_{"calendarToday"};
    Calendar calendar_;
    Rect field_;
    Rect panel_;
    Rect grid_;
};

}  // namespace

WidgetFactory date_time_input_widget() { return widget<DateTimeInput>(); }

}  // namespace ima2ui::basic
