#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/badge.hpp"
#include "catalog/views/data/row_cache.hpp"
#include "catalog/views/data/values.hpp"

namespace ima2ui::tools {
namespace {

class Log : public Widget {
public:
    void update(Node& node) override {
        theme_ = node.theme();
        if (theme_.fonts.mono != nullptr) theme_.font = theme_.fonts.mono;
        row_height_ = std::ceil(theme_.em * theme_.small_text * 1.3F);
        lines_ = list_in(node, "lines");
        cache_.invalidate();

        // Without a filter, a new line costs nothing however many came before.
        const Value filter = node.text("filter");
        is_filtered_ = !filter.string().empty();
        matches_.clear();
        for (std::size_t i = 0; is_filtered_ && i < lines_.size(); ++i) {
            const Value& line = lines_[i];
            if (contains(text_of(line).string(), filter.string()) || line["level"] == filter) matches_.push_back(i);
        }
    }

    Widths widths(Node& /*node*/) override { return Widths::filling(ems(theme_, 8), ems(theme_, 20)); }

    /// As high when it is empty, so that what is below it keeps still.
    Heights heights(Node& node, float /*width*/) override {
        return RowList::heights({visible_rows(node), row_height_}, visible_rows(node), 2 * margin());
    }

    void draw(Node& node) override {
        const Rect box = node.box();
        fill(box, is_dark(theme_) ? IM_COL32(0, 0, 0, 64) : with_alpha(theme_.text, 0.035F), theme_.control_rounding);
        outline(box, theme_.border, theme_.control_rounding, theme_.hairline);
        cache_.make_room(box.height, row_height_);
        const std::size_t count = is_filtered_ ? matches_.size() : lines_.size();
        list_.draw(inset(box, theme_.hairline, margin()),
                   {.count = count, .row_height = row_height_, .follows_end = true},
                   [&](std::size_t position, const Rect& rect) { draw_row(position, rect); });
    }

    bool takes_input() const override { return true; }

private:
    struct Look {
        Line time;
        Line text;
        Tone tone = Tone::neutral;
        bool is_faint = false;
    };

    static Value text_of(const Value& line) { return line["text"].is_defined() ? line["text"] : line; }
    float margin() const { return ems(theme_, 0.3F); }

    void draw_row(std::size_t position, const Rect& rect) {
        Look& look = cache_.at(position, [&](Look& fresh) {
            const Value& line = lines_[is_filtered_ ? matches_[position] : position];
            fresh.time.set(theme_, line["time"], small_text(theme_));
            fresh.text.set(theme_, text_of(line), small_text(theme_));
            fresh.tone = tone_named(line["level"].string());
            fresh.is_faint = line["level"] == "debug";
        });
        ImU32 ink = look.is_faint ? theme_.muted : theme_.text;
        if (look.tone == Tone::warning || look.tone == Tone::error) {
            ink = color_of(theme_, look.tone);
            fill(rect, with_alpha(ink, 0.09F));
            fill({rect.x, rect.y, 2 * theme_.hairline, rect.height}, ink);
        }
        Rect rest = inset(rect, ems(theme_, 0.5F));
        if (!look.time.empty() && rest.width > look.time.width() + 10 * theme_.em)
            look.time.draw(theme_, take_left(rest, look.time.width(), ems(theme_, 0.5F)), theme_.muted);
        look.text.draw(theme_, rest, ink);
    }

    /// The surface's, in the monospaced face if there is one.
    Theme theme_;
    Value lines_;
    bool is_filtered_ = false;
    std::vector<std::size_t> matches_;
    float row_height_ = 1;
    RowList list_;
    RowCache<Look> cache_;
};

}  // namespace

WidgetFactory log_widget() { return widget<Log>(); }

}  // namespace ima2ui::tools
