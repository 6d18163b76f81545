#include "catalog/tools/diagrams/timeline_rows.hpp"
#include "catalog/tools/diagrams/widgets.hpp"
#include "catalog/tools/diagrams/zoom_buttons.hpp"
#include "catalog/tools/widgets/item_selection.hpp"
#include "catalog/tools/widgets/reading.hpp"
#include "catalog/views/data/keys.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/slider_scale.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t most_timeline_items = 2'000'000;
/// Spans that are narrower than this, in pixels, are drawn as one with their neighbours.
constexpr float narrowest_span = 3;

/// The first that ends at `time` or later. The strides double, since that is mostly near the start.
std::span<const TimeSpan> from_time(std::span<const TimeSpan> spans, double time) {
    std::size_t reach = 1;
    while (reach < spans.size() && spans[reach - 1].end < time) reach *= 2;
    const auto ahead = spans.first(std::min(reach, spans.size()));
    return spans.subspan(
        static_cast<std::size_t>(std::ranges::lower_bound(ahead, time, {}, &TimeSpan::end) - ahead.begin()));
}

class Timeline : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const Value items = list_in(node, "items");
        left_out_.clear();
        const std::size_t count = left_out_.limit(node, "items", items.size(), most_timeline_items);
        const bool has_new_items = !items.same(std::exchange(items_, items));
        if (has_new_items) data_ = timeline_rows(items_, count);
        left_out_.add(node, "items", data_.unusable, "each needs a number as its 'start', and no negative 'duration'");
        left_out_.add(node, "items", data_.too_deep, "too many overlap in one lane");
        marks_.set(theme, reference_lines_in(node, "marks", left_out_));
        unit_ = single_line(node.value("unit")).text();
        playhead_ = usable_number(node.value("playhead"));
        can_select_ = can_select(node);
        can_play_ = playhead_ && !node.boolean("disabled") && !node.check_read_only("playhead");
        selection_.update(node, items_, count);
        const std::optional<std::size_t> index = selection_.index();
        if (has_new_items || index != (selected_ ? std::optional(span_at(*selected_).index) : std::nullopt)) {
            selected_ = index ? place_of(*index) : std::nullopt;
            cursor_ = selected_.value_or(Place());
        }
        set_range(node);
        place_rows(theme);
        nothing_.set(theme, theme.words->no_data, small_text(theme));
        readout_.forget();
        shown_.reset();
    }

    Widths widths(Node& node) override { return Widths::filling(ems(node.theme(), 8), ems(node.theme(), 26)); }

    Heights heights(Node& node, float /*width*/) override {
        const Theme& theme = node.theme();
        const float body = std::clamp(length_, ems(theme, 3), ems(theme, 26));
        return {ruler_height_ + body, std::max(0.0F, body - ems(theme, 8))};
    }

    void arrange(Node& node, ImVec2 size) override {
        const float side = ems(node.theme(), 0.5F);
        area_ = {side, ruler_height_, std::max(1.0F, size.x - 2 * side), std::max(1.0F, size.y - ruler_height_)};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const Rect area = moved(area_, box.min());
        paint_sunken(theme, box);
        if (can_play_) move_playhead(node, {area.x, box.y, area.width, ruler_height_});
        const std::optional<Place> pointed = data_.rows.empty() ? std::nullopt : take_input(node, area);
        if (const View now{from_, to_, scroll_, area.width, area.height}; std::exchange(shown_, now) != now)
            make_view(node);

        ImGui::PushClipRect({box.x + theme.hairline, box.y},
                            {box.max().x - theme.hairline, box.max().y - theme.hairline}, true);
        draw_ruler(theme, box, area);
        ImGui::PushClipRect({box.x, area.y}, box.max(), true);
        draw_lanes(theme, box, area);
        for (Block& block : blocks_) draw_block(theme, area, block);
        for (const auto& [rect, color] : alerts_) fill(moved(rect, area.min()), color);
        if (selected_) outline(moved(rect_of(*selected_), box.min()), theme.text, 0, 2 * theme.hairline);
        if (pointed) outline(moved(rect_of(*pointed), box.min()), theme.text, 0, theme.hairline);
        marks_.draw(theme, area, Scale({}, from_, to_, 1), Axis::horizontal);
        if (length_ > area.height) {
            const float bar = std::max(area.height * area.height / length_, theme.em);
            fill({box.max().x - 4 * theme.hairline, area.y + scroll_ / (length_ - area.height) * (area.height - bar),
                  3 * theme.hairline, bar},
                 with_alpha(theme.text, 0.3F));
        }
        ImGui::PopClipRect();
        if (playhead_) draw_playhead(theme, area, *playhead_);
        ImGui::PopClipRect();
        if (data_.rows.empty()) nothing_.draw(theme, area, theme.muted, 0.5F);
        left_out_.draw(theme, box);
        buttons_.draw(theme);
        if (pointed) describe(theme, span_at(*pointed));
    }

    bool takes_input() const override { return true; }

    Rect control(ImVec2 /*size*/, std::size_t part) const override {
        const std::optional<Place> place = place_of(part);
        return place && holds(area_, rect_of(*place).center()) ? rect_of(*place) : Rect();
    }

private:
    struct Place {
        std::size_t row = 0;
        std::size_t position = 0;

        auto operator<=>(const Place& other) const = default;
    };
    /// A span or a key in view, or a run of those that are too narrow to tell apart. Relative to the area.
    struct Block {
        Place place;
        Rect rect;
        ImU32 color = 0;
        bool is_key = false;
        Rect label_rect{};
        Line label{};
    };
    struct View {
        double from = 0;
        double to = 0;
        float scroll = 0;
        float width = 0;
        float height = 0;

        bool operator==(const View& other) const = default;
    };
    struct RulerTick {
        float x = 0;
        Line text;
    };

    const TimeSpan& span_at(const Place& place) const { return data_.rows[place.row].spans[place.position]; }
    /// Relative to the area. A time far out of view gives a place just outside it.
    float x_of(double time) const {
        return static_cast<float>(std::clamp((time - from_) / (to_ - from_) * area_.width, -64.0, area_.width + 64.0));
    }
    double time_at(float x) const { return from_ + (to_ - from_) * x / area_.width; }

    /// Relative to the box.
    Rect rect_of(const Place& place) const {
        const TimeSpan& span = span_at(place);
        const float spread = span.start == span.end ? row_height_ / 2 : 0;
        const float left = std::floor(x_of(span.start) - spread);
        return {area_.x + left, area_.y + tops_[place.row] - scroll_,
                std::max(2.0F, std::floor(x_of(span.end) + spread) - left), row_height_ - 1};
    }

    std::optional<Place> place_of(std::size_t index) const {
        for (std::size_t row = 0; row < data_.rows.size(); ++row) {
            const std::vector<TimeSpan>& spans = data_.rows[row].spans;
            if (const auto found = std::ranges::find(spans, index, &TimeSpan::index); found != spans.end())
                return Place{row, static_cast<std::size_t>(found - spans.begin())};
        }
        return std::nullopt;
    }

    void set_range(const Node& node) {
        Extent extent = data_.extent;
        marks_.add_to(extent);
        if (playhead_) extent.add(*playhead_);
        if (extent.empty()) extent = {0, 1};
        const double first = usable_number(node.value("min")).value_or(extent.low);
        whole_ = Scale({}, first, std::max(first, usable_number(node.value("max")).value_or(extent.high)), 1);
        const Value& view = node.state("view");
        const double from = usable_number(view[0]).value_or(whole_.low());
        if (!has_unsaved_view_) {
            show(from, usable_number(view[1]).value_or(whole_.high()) - from);
            scroll_ = static_cast<float>(std::clamp(view[2].number(), 0.0, 1e9));
        }
    }

    void show(double from, double length) {
        const double all = whole_.high() - whole_.low();
        // Closer, a double could not tell the pixels apart.
        const double closest =
            std::min(all, std::max({all * 1e-9, std::abs(whole_.low()) * 1e-11, std::abs(whole_.high()) * 1e-11}));
        length = std::clamp(length, closest, all);
        from_ = std::max(whole_.low(), std::min(from, whole_.high() - length));
        to_ = from_ + length;
    }

    void place_rows(const Theme& theme) {
        row_height_ = std::ceil(theme.em * theme.small_text * 1.45F);
        ruler_height_ = row_height_ + 2 * theme.hairline;
        tops_.clear();
        length_ = 0;
        for (std::size_t i = 0; i < data_.rows.size(); ++i) {
            if (starts_lane(i))
                length_ += has_name(data_.rows[i].lane) ? row_height_ + (i > 0 ? theme.label_gap : 0) : theme.label_gap;
            tops_.push_back(std::exchange(length_, length_ + row_height_));
        }
        // The labels of the marks stand below the rows.
        length_ += theme.label_gap + (marks_.has_labels() ? row_height_ : 0);
    }

    bool starts_lane(std::size_t row) const { return row == 0 || data_.rows[row].lane != data_.rows[row - 1].lane; }
    bool has_name(std::size_t lane) const { return !data_.lanes[lane].is_nothing() && data_.lanes[lane] != ""; }

    std::optional<Place> place_at(ImVec2 point) const {
        const auto below = std::ranges::upper_bound(tops_, point.y + scroll_);
        if (below == tops_.begin() || point.y + scroll_ >= below[-1] + row_height_) return std::nullopt;
        const auto row = static_cast<std::size_t>(below - tops_.begin()) - 1;
        // Keys and narrow spans are found from a little way off.
        for (const float reach : {0.0F, narrowest_span, row_height_ / 2}) {
            const std::vector<TimeSpan>& spans = data_.rows[row].spans;
            const std::span<const TimeSpan> rest = from_time(spans, time_at(point.x - reach));
            if (!rest.empty() && rest[0].start <= time_at(point.x + reach))
                return Place{row, spans.size() - rest.size()};
        }
        return std::nullopt;
    }

    void move_cursor(ImVec2 step) {
        const auto stepped = [](std::size_t at, float by, std::size_t count) {
            return by < 0 ? std::max<std::size_t>(at, 1) - 1 : std::min(at + (by > 0 ? 1 : 0), count - 1);
        };
        const TimeSpan before = span_at(cursor_);
        const std::size_t row = stepped(cursor_.row, step.y, data_.rows.size());
        const std::vector<TimeSpan>& spans = data_.rows[row].spans;
        const std::size_t below =
            spans.size() - from_time(spans, before.start + (before.end - before.start) * 1e-3).size();
        cursor_ = {row, stepped(row == cursor_.row ? cursor_.position : below, step.x, spans.size())};
        const TimeSpan& span = span_at(cursor_);
        if (span.start > to_ || span.end < from_) show(span.start - (to_ - from_) / 4, to_ - from_);
        scroll_ = std::min(std::max(scroll_, tops_[row] + row_height_ - area_.height), tops_[row] - row_height_);
    }

    /// Gives the item that the mouse or the keys are on.
    std::optional<Place> take_input(Node& node, const Rect& area) {
        const ZoomButtons::Wish wish = buttons_.take_input(node.theme(), area);
        const Steering input = steer(0, area, Zooming::on);
        const ImVec2 mouse(ImGui::GetMousePos().x - area.x, ImGui::GetMousePos().y - area.y);
        const View before{from_, to_, scroll_};
        if (const float steps = input.zoom + wish.zoom; steps != 0 || input.drag.x != 0) {
            const TimeSpan& at = span_at(cursor_);
            const float pivot = input.is_entered      ? std::clamp(x_of((at.start + at.end) / 2), 0.0F, area.width)
                                : input.press.hovered ? mouse.x
                                                      : area.width / 2;
            const double kept = time_at(pivot);
            show(from_, (to_ - from_) / std::pow(1.3, steps));
            show(kept - (to_ - from_) * (pivot + input.drag.x) / area.width, to_ - from_);
        }
        if (wish.fits) show(whole_.low(), whole_.high() - whole_.low());
        if (input.step.x != 0 || input.step.y != 0) move_cursor(input.step);
        scroll_ = std::round(std::clamp(scroll_ - input.drag.y, 0.0F, std::max(0.0F, length_ - area.height)));
        const bool has_acted = input.press.held || input.is_entered || input.zoom != 0 || wish.zoom != 0 || wish.fits;
        if (has_acted && before != View{from_, to_, scroll_}) has_unsaved_view_ = true;
        if (!input.press.held && std::exchange(has_unsaved_view_, false)) {
            // A view of all goes on showing all as items arrive.
            const bool shows_all = to_ - from_ >= (whole_.high() - whole_.low()) * 0.999;
            node.set_state("view",
                           shows_all ? Value::array({nullptr, nullptr, scroll_}) : Value::array({from_, to_, scroll_}));
        }
        const std::optional<Place> pointed = input.is_entered                           ? cursor_
                                             : input.press.hovered && !input.press.held ? place_at(mouse)
                                                                                        : std::nullopt;
        if (pointed && can_select_ && (input.activates || input.press.pressed)) {
            const std::size_t index = span_at(*pointed).index;
            selection_.select(node, items_[index], index);
            node.trigger();
        }
        return pointed;
    }

    void move_playhead(Node& node, const Rect& ruler) {
        const SliderScale scale(from_, to_, 0);
        double fraction = scale.fraction_of(playhead_.value_or(0));
        const Press state = slide(1, ruler, 0, scale.key_step(), fraction);
        if (state.pressed && playhead_ != scale.value_at(fraction)) {
            playhead_ = scale.value_at(fraction);
            node.write("playhead", *playhead_);
            is_playing_ = true;
        }
        if (!state.held && std::exchange(is_playing_, false)) node.trigger();
    }

    void make_view(Node& node) {
        const Theme& theme = node.theme();
        const Scale scale({}, from_, to_, static_cast<int>(std::clamp(area_.width / (3.5F * theme.em), 1.0F, 32.0F)));
        const std::vector<double> times = scale.ticks();
        ticks_.resize(times.size());
        for (std::size_t i = 0; i < times.size(); ++i) {
            ticks_[i].x = std::round(x_of(times[i]));
            ticks_[i].text.set(theme, scale.tick_text(times[i]) + (i == 0 && !unit_.empty() ? " " + unit_ : ""),
                               small_text(theme));
        }
        // A block that stays in view keeps its label, which is costly to shorten.
        std::swap(blocks_, old_blocks_);
        blocks_.clear();
        alerts_.clear();
        auto old = old_blocks_.begin();
        for (std::size_t row = first_row_in_view(); row < data_.rows.size() && tops_[row] < scroll_ + area_.height;
             ++row) {
            const std::size_t first = blocks_.size();
            add_blocks(node, row);
            add_alerts(row, data_.rows[row].warnings, theme.warning);
            add_alerts(row, data_.rows[row].errors, theme.error);
            for (std::size_t i = first; i < blocks_.size(); ++i) {
                while (old != old_blocks_.end() && old->place < blocks_[i].place) ++old;
                if (old != old_blocks_.end() && old->place == blocks_[i].place) std::swap(blocks_[i].label, old->label);
                set_label(theme, blocks_[i], i + 1 < blocks_.size() ? blocks_[i + 1].rect.x : area_.width);
            }
        }
    }

    std::size_t first_row_in_view() const {
        return static_cast<std::size_t>(std::ranges::upper_bound(tops_, scroll_ - row_height_) - tops_.begin());
    }

    void add_blocks(Node& node, std::size_t row) {
        const Theme& theme = node.theme();
        const std::vector<TimeSpan>& spans = data_.rows[row].spans;
        // The colour of a lane could be taken for a tone.
        const ImU32 of_lane = data_.has_tones ? theme.accent : series_color(theme, data_.rows[row].lane);
        const ImU32 usual = mix(theme.background, with_alpha(of_lane, 1), 0.42F);
        const float top = tops_[row] - scroll_;
        bool is_in_run = false;
        for (std::span<const TimeSpan> rest = from_time(spans, from_); !rest.empty() && rest[0].start <= to_;) {
            const Place place{row, spans.size() - rest.size()};
            const TimeSpan span = rest[0];
            const float left = std::floor(x_of(span.start));
            const float right = std::floor(x_of(span.end));
            const bool is_narrow = right - left < narrowest_span;
            const std::span<const TimeSpan> next =
                is_narrow ? from_time(rest.subspan(1), time_at(left + narrowest_span)) : rest.subspan(1);
            const bool is_alone = next.size() + 1 == rest.size();
            const Tint tint = is_alone ? tint_in(node, "items", items_[span.index]["tone"]) : Tint();
            const TimeSpan& last = rest[rest.size() - next.size() - 1];
            const bool is_key = span.start == span.end && last.start == last.end;
            const bool joins = is_narrow && !is_key && tint.is_neutral();
            rest = next;
            if (std::exchange(is_in_run, joins) && joins && left <= blocks_.back().rect.max().x + 1) {
                blocks_.back().rect.width = left + narrowest_span - blocks_.back().rect.x;
                continue;
            }
            const ImU32 toned = with_alpha(color_of(theme, tint), 1);
            const ImU32 color = is_key              ? (tint.is_neutral() ? theme.text : toned)
                                : tint.is_neutral() ? usual
                                                    : mix(theme.background, toned, 0.62F);
            const float width = is_key ? 0 : !is_alone ? narrowest_span : std::max(1.0F, right - left - 1);
            blocks_.push_back({place, {left, top, width, row_height_ - 1}, color, is_key});
            if (is_narrow && !is_key && !is_alone) blocks_.back().label_rect.width = -1;
        }
    }

    /// These must show even among spans that are too narrow to tell apart.
    void add_alerts(std::size_t row, std::span<const TimeSpan> spans, ImU32 color) {
        for (std::span<const TimeSpan> rest = from_time(spans, from_); !rest.empty() && rest[0].start <= to_;) {
            const float left = std::floor(x_of(rest[0].start));
            if (x_of(rest[0].end) - left < narrowest_span + 1)
                alerts_.push_back({{left - 1, tops_[row] - scroll_, narrowest_span, row_height_ - 1}, color});
            rest = from_time(rest.subspan(1), time_at(left + narrowest_span));
        }
    }

    /// Within its span, or after it where there is more room.
    void set_label(const Theme& theme, Block& block, float next) const {
        const float pad = ems(theme, 0.25F);
        const Rect& rect = block.rect;
        const float left = std::max(rect.x, 0.0F) + pad;
        const float after = rect.max().x + (block.is_key ? row_height_ * 0.3F : 0) + pad;
        const Rect within{left, rect.y, std::min(rect.max().x, area_.width) - pad - left, rect.height};
        const Rect beside{after, rect.y, next - 2 * pad - after, rect.height};
        const Rect before{0, rect.y, rect.x - row_height_ * 0.3F - pad, rect.height};
        const TimeSpan& span = span_at(block.place);
        const bool is_run =
            block.label_rect.width < 0 || (!block.is_key && rect.width > x_of(span.end) - x_of(span.start) + 2);
        const bool may_go_before = block.is_key && block.place.position == 0;
        const bool has_room =
            std::max({within.width, beside.width, may_go_before ? before.width : 0}) >= 1.5F * theme.em;
        block.label.set(theme, has_room && !is_run ? items_[span.index]["label"] : Value(), small_text(theme));
        const float width = block.label.width();
        block.label_rect =
            width <= within.width || (width > beside.width && within.width >= beside.width) ? within : beside;
        if (may_go_before && width > beside.width && width <= before.width)
            block.label_rect = {before.max().x - width, rect.y, width, rect.height};
    }

    void draw_ruler(const Theme& theme, const Rect& box, const Rect& area) {
        fill({box.x, area.y - theme.hairline, box.width, theme.hairline}, theme.border);
        float free_from = box.x;
        for (RulerTick& tick : ticks_) {
            const float x = area.x + tick.x;
            fill({x, area.y, theme.hairline, area.height}, theme.well);
            const float width = tick.text.width();
            const float left = std::min(std::max(std::round(x - width / 2), box.x + theme.label_gap),
                                        box.max().x - theme.label_gap - width);
            if (left < free_from) continue;
            tick.text.draw(theme, {left, box.y, width, ruler_height_}, theme.muted);
            free_from = left + width + theme.label_gap;
        }
    }

    void draw_lanes(const Theme& theme, const Rect& box, const Rect& area) {
        std::size_t count = 0;
        for (std::size_t row = first_row_in_view();
             row < data_.rows.size() && tops_[row] - row_height_ < scroll_ + area.height; ++row) {
            const std::size_t lane = data_.rows[row].lane;
            if (!starts_lane(row) || !has_name(lane)) continue;
            if (count == lane_names_.size()) lane_names_.emplace_back();
            const Rect heading{area.x, area.y + tops_[row] - scroll_ - row_height_, area.width, row_height_};
            if (row > 0) fill({box.x, heading.y - theme.hairline, box.width, theme.hairline}, theme.well);
            lane_names_[count].set(theme, data_.lanes[lane], label_style(theme));
            lane_names_[count++].draw(theme, heading, theme.muted);
        }
    }

    static void draw_block(const Theme& theme, const Rect& area, Block& block) {
        if (!has_room_to_draw()) return;
        const Rect rect = moved(block.rect, area.min());
        if (block.is_key) {
            fill_disc({rect.x + 0.5F, rect.center().y}, rect.height * 0.3F, block.color, 4);
        } else {
            fill(rect, block.color, rect.width > theme.em ? std::min(theme.control_rounding, 2 * theme.hairline) : 0);
        }
        block.label.draw(theme, moved(block.label_rect, area.min()), theme.text);
    }

    void draw_playhead(const Theme& theme, const Rect& area, double time) const {
        const float x = area.x + std::round(x_of(time));
        const float half = ems(theme, 0.35F);
        fill({x - theme.hairline, area.y, 2 * theme.hairline, area.height}, theme.accent);
        paint_triangle({x, area.y - 0.5F * half}, half, ImGuiDir_Down, theme.accent);
    }

    void describe(const Theme& theme, const TimeSpan& span) {
        readout_.show(theme, span.index, [&] {
            const auto time = [&](double amount) {
                return number_text(amount, std::nullopt, 9) + (unit_.empty() ? "" : " " + unit_);
            };
            const bool is_key = span.start == span.end;
            const Key key{
                is_key ? "" : fill_in(theme.words->range, {number_text(span.start, std::nullopt, 9), time(span.end)}),
                0, time(is_key ? span.start : with_digits(span.end - span.start, 6))};
            return std::pair(items_[span.index]["label"], std::vector{key});
        });
    }

    Value items_;
    ItemSelection selection_;
    TimelineRows data_;
    std::string unit_;
    ReferenceLines marks_;
    std::optional<double> playhead_;
    std::optional<Place> selected_;
    Place cursor_;
    bool can_select_ = false;
    bool can_play_ = false;
    /// The user has moved the playhead, and still holds it.
    bool is_playing_ = false;

    /// Where each row starts, and where the last ends.
    std::vector<float> tops_;
    float length_ = 0;
    float row_height_ = 1;
    float ruler_height_ = 0;
    Rect area_{0, 0, 1, 1};

    Scale whole_;
    double from_ = 0;
    double to_ = 1;
    float scroll_ = 0;
    bool has_unsaved_view_ = false;
    /// What the blocks and the ticks were made for.
    std::optional<View> shown_;
    std::vector<Block> blocks_;
    std::vector<Block> old_blocks_;
    std::vector<std::pair<Rect, ImU32>> alerts_;
    std::vector<RulerTick> ticks_;
    std::vector<Line> lane_names_;
    ZoomButtons buttons_;
    Readout readout_;
    LeftOut left_out_;
    Line nothing_;
};

}  // namespace

WidgetFactory timeline_widget() { return widget<Timeline>(); }

}  // namespace ima2ui::tools
