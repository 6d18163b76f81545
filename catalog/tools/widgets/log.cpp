#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/badge.hpp"
#include "catalog/views/data/row_cache.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/linked_text.hpp"
#include "protocol/base/value_storage.hpp"

namespace ima2ui::tools {
namespace {

class Log : public Widget {
public:
    void update(Node& node) override {
        row_height_ = std::ceil(node.theme().em * node.theme().small_text * 1.3F);
        cache_.invalidate();
        const Value lines_before = std::exchange(lines_, list_in(node, "lines"));
        const bool has_same_filter = node.text("filter") == filter_;
        filter_ = node.text("filter");
        is_filtered_ = !filter_.string().empty();
        if (!is_filtered_) return matches_.clear();

        // A new line costs nothing, however many came before.
        constexpr std::size_t few = 1024;
        if (const auto changed =
                has_same_filter ? detail::few_changed_items(lines_before, lines_, few) : std::nullopt) {
            for (const std::size_t index : *changed) filter_line(index);
            return;
        }
        matches_.clear();
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            if (passes(lines_[i])) matches_.push_back(i);
        }
    }

    Widths widths(Node& node) override { return Widths::filling(ems(node.theme(), 8), ems(node.theme(), 20)); }

    /// As high when it is empty, so that what is below it keeps still.
    Heights heights(Node& node, float /*width*/) override {
        return RowList::heights({visible_rows(node), row_height_}, visible_rows(node), 2 * margin(node.theme()));
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        paint_sunken(theme, box);
        cache_.make_room(box.height, row_height_);
        const std::size_t count = is_filtered_ ? matches_.size() : lines_.size();
        list_.draw(
            inset(box, theme.hairline, margin(theme)), {.count = count, .row_height = row_height_, .follows_end = true},
            [&](std::size_t position, float width) { return height_of(node, position, width); },
            [&](std::size_t position, const Rect& rect) { draw_row(node, position, rect); });
    }

    bool takes_input() const override { return true; }

private:
    struct Look {
        Line time;
        LinkedText text;
        Tone tone = Tone::neutral;
        bool is_faint = false;
    };

    static Value text_of(const Value& line) { return line["text"].is_defined() ? line["text"] : line; }
    static float margin(const Theme& theme) { return ems(theme, 0.3F); }

    bool passes(const Value& line) const {
        return contains(text_of(line).string(), filter_.string()) || line["level"] == filter_;
    }

    void filter_line(std::size_t index) {
        const auto place = std::ranges::lower_bound(matches_, index);
        const bool is_listed = place != matches_.end() && *place == index;
        if (is_listed == passes(lines_[index])) return;
        is_listed ? matches_.erase(place) : matches_.insert(place, index);
    }

    Look& look_at(Node& node, std::size_t position) {
        return cache_.at(position, [&](Look& fresh) {
            const Value& line = lines_[is_filtered_ ? matches_[position] : position];
            const TextStyle style{.scale = node.theme().small_text, .code = true};
            const Value text = node.as_text(text_of(line), "lines");
            const std::string_view whole = text.string();
            fresh.time.set(node.theme(), line["time"], style);
            fresh.text.block.set(
                node.theme(), whole.ends_with('\n') ? Value(whole.substr(0, whole.find_last_not_of("\r\n") + 1)) : text,
                style);
            fresh.tone = tone_named(line["level"].string());
            fresh.is_faint = line["level"] == "debug";
        });
    }

    /// Leaves the room for its text in `row`, and gives that for its time.
    static Rect take_time(const Theme& theme, const Look& look, Rect& row) {
        row = inset(row, ems(theme, 0.5F));
        const bool has_room = !look.time.empty() && row.width > look.time.width() + 14 * theme.em;
        return has_room ? take_left(row, look.time.width(), ems(theme, 0.5F)) : Rect();
    }

    float height_of(Node& node, std::size_t position, float width) {
        Look& look = look_at(node, position);
        Rect row{0, 0, width, 0};
        take_time(node.theme(), look, row);
        return look.text.block.height(std::max(1.0F, row.width)) + row_height_ - 2 * look.text.block.midline();
    }

    void draw_row(Node& node, std::size_t position, Rect rect) {
        const Theme& theme = node.theme();
        Look& look = look_at(node, position);
        ImU32 ink = look.is_faint ? theme.muted : theme.text;
        if (look.tone == Tone::warning || look.tone == Tone::error) {
            ink = color_of(theme, look.tone);
            fill(rect, with_alpha(ink, 0.09F));
            fill({rect.x, rect.y, 2 * theme.hairline, rect.height}, ink);
        }
        const Rect time = take_time(theme, look, rect);
        if (time.width > 0) look.time.draw(theme, {time.x, time.y, time.width, row_height_}, theme.muted);
        take_top(rect, std::floor(row_height_ / 2 - look.text.block.midline()));
        rect.width = std::max(1.0F, rect.width);
        look.text.draw(node, rect, ink);
    }

    Value lines_;
    Value filter_;
    bool is_filtered_ = false;
    std::vector<std::size_t> matches_;
    float row_height_ = 1;
    RowList list_;
    RowCache<Look> cache_;
};

}  // namespace

WidgetFactory log_widget() { return widget<Log>(); }

}  // namespace ima2ui::tools
