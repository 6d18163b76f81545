// Tabs, Accordion and Carousel, which show some of their children at a time.

#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/views/grid.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/tab_strip.hpp"

namespace ima2ui::openui {
namespace {

/// The user's choice is kept by the item's `value`, so that it holds while items come and go.
class Pages : public Widget {
public:
    bool takes_input() const override { return true; }

    void reveal(Node& node, std::string_view slot) override {
        if (const auto index = revealed_index(slot)) choose(node, *index);
    }

protected:
    static Children items(Node& node) { return node.children("items"); }

    /// The first, until the user has chosen another that is still there.
    static std::size_t chosen(Node& node, std::size_t count) {
        const Value& kept = node.state("page");
        const auto is_it = [&](std::size_t i) { return items(node).node(i).value("value") == kept["value"]; };
        if (!kept.is_object()) return 0;
        // Where several items have one value, their places tell them apart.
        const auto place = static_cast<std::size_t>(std::clamp(kept["place"].number(), 0.0, 1e9));
        if (place < count && is_it(place)) return place;
        for (std::size_t i = 0; i < count; ++i) {
            if (is_it(i)) return i;
        }
        return 0;
    }

    static void choose(Node& node, std::size_t index) {
        node.set_state("page", Value::object({{"value", items(node).node(index).value("value")}, {"place", index}}));
    }
};

class Tabs : public Pages {
public:
    void update(Node& node) override {
        strip_.resize(count_shown(node, "items", items(node).size()));
        for (std::size_t i = 0; i < strip_.size(); ++i)
            strip_.set_title(node.theme(), i, items(node).node(i).text("trigger"));
        open_ = chosen(node, strip_.size());
    }

    Widths widths(Node& node) override { return strip_.widths(node.theme(), page(node)); }
    Heights heights(Node& node, float width) override { return strip_.heights(node.theme(), page(node), width); }
    void arrange(Node& node, ImVec2 size) override { strip_.arrange(page(node), size); }

    void draw(Node& node) override {
        if (const auto pressed = strip_.draw(node.theme(), node.box(), open_, node.ink())) choose(node, *pressed);
        page(node).draw();
    }

    Rect control(ImVec2 /*size*/, std::size_t part) const override { return strip_.rect_of(part); }

private:
    Children page(Node& node) const { return items(node).only(open_); }

    TabStrip strip_;
    std::size_t open_ = 0;
};

class Accordion : public Pages {
public:
    void update(Node& node) override {
        sections_.resize(count_shown(node, "items", items(node).size()));
        for (std::size_t i = 0; i < sections_.size(); ++i)
            sections_[i].title.set(node.theme(), items(node).node(i).text("trigger"), strong_text(node.theme()));
        open_ = node.state("page") == false ? sections_.size() : chosen(node, sections_.size());
    }

    Widths widths(Node& node) override {
        const Theme& theme = node.theme();
        Widths own = page(node).widths();
        for (const Section& section : sections_)
            own =
                stacked(own, widened({section.title.min_width(), section.title.natural_width()}, chevron_room(theme)));
        own = Ground().around(theme, own);
        return Widths::filling(own.min, own.natural);
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float padding = Ground().padding(theme, width);
        float top = 0;
        for (std::size_t i = 0; i < sections_.size(); ++i) {
            const float text = sections_[i].title.height(std::max(0.0F, width - 2 * padding - chevron_room(theme)));
            sections_[i].heading = {0, top, width, text + 2 * theme.gap};
            top = sections_[i].heading.max().y;
            if (i != open_) continue;
            page_ = {padding, top, width - 2 * padding, page(node).heights(width - 2 * padding).natural};
            top += page_.height + padding;
        }
        return {top};
    }

    void arrange(Node& node, ImVec2 /*size*/) override { page(node).place(page_); }

    void draw(Node& node) override {
        if (sections_.empty()) return;
        Ground().paint(node.theme(), {node.box().x, node.box().y, node.box().width, bottom()});
        for (std::size_t i = 0; i < sections_.size(); ++i) {
            draw_heading(node, i);
            if (i == open_) page(node).draw();
        }
    }

    Rect control(ImVec2 /*size*/, std::size_t part) const override {
        return part < sections_.size() ? sections_[part].heading : Rect();
    }

private:
    struct Section {
        TextBlock title;
        Rect heading;
    };

    static float chevron_room(const Theme& theme) { return ems(theme, 1.2F); }
    /// Nothing while all are folded.
    Children page(Node& node) const { return items(node).only(open_ < sections_.size() ? open_ : items(node).size()); }
    float bottom() const {
        return open_ + 1 == sections_.size() ? page_.max().y + page_.x : sections_.back().heading.max().y;
    }

    void draw_heading(Node& node, std::size_t index) {
        const Theme& theme = node.theme();
        const Rect heading = moved(sections_[index].heading, node.box().min());
        const Press state = press(static_cast<int>(index), heading);
        if (state.pressed) index == open_ ? node.set_state("page", false) : choose(node, index);
        if (!is_worth_drawing(heading)) return;
        if (index > 0)
            fill({heading.x + theme.hairline, heading.y, heading.width - 2 * theme.hairline, theme.hairline},
                 theme.border);
        paint_hover(theme, inset(heading, theme.label_gap, theme.label_gap), state);
        Rect rest = inset(heading, Ground().padding(theme, heading.width), theme.gap);
        const Rect mark = take_right(rest, chevron_room(theme));
        paint_chevron(theme, {mark.max().x - theme.em * 0.35F, mark.center().y},
                      index == open_ ? ImGuiDir_Up : ImGuiDir_Down, state.hovered ? theme.text : theme.muted);
        sections_[index].title.draw(theme, rest.min(), std::max(0.0F, rest.width), node.ink());
    }

    std::vector<Section> sections_;
    std::size_t open_ = 0;
    Rect page_;
};

class Carousel : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        ground_ = Ground(node.value("variant"), Ground::Kind::card);
        read_slides(node);
        grid_.set(node, {.count = ends_.size(),
                         .most_columns = 4,
                         .least_width = ems(theme, 12),
                         .gap = theme.gap,
                         .is_carousel = true});
    }

    Widths widths(Node& node) override { return grid_.widths(node.theme()); }

    Heights heights(Node& node, float width) override {
        return {grid_.lay_out(node.theme(), width, [&](std::size_t slide, float cell) {
            return lay_out_slide(node, slide, {0, 0, cell, 0}, [](Children, const Rect&) {});
        })};
    }

    void arrange(Node& node, ImVec2 /*size*/) override {
        grid_.for_each([&](std::size_t slide, const Rect& cell) {
            lay_out_slide(node, slide, cell, [](Children child, const Rect& rect) { child.place(rect); });
        });
    }

    void draw(Node& node) override {
        grid_.for_each(
            [&](std::size_t, const Rect& cell) { ground_.paint(node.theme(), moved(cell, node.box().min())); });
        node.children("children").draw();
        grid_.draw_pager(node);
    }

    bool takes_input() const override { return true; }

    void reveal(Node& node, std::string_view slot) override {
        if (const auto index = revealed_index(slot))
            Grid::turn_to(node, static_cast<std::size_t>(std::ranges::upper_bound(ends_, *index) - ends_.begin()));
    }

private:
    /// A statement gives lists of components, which the slot has one after another. JSON gives one for each slide.
    void read_slides(Node& node) {
        const std::size_t count = node.children("children").size();
        ends_.clear();
        for (const Value& slide : node.value("children").items()) {
            std::size_t end = 0;
            for (const Value members = as_list(slide); const Value& member : members.items()) {
                if (const auto index = child_index(member)) end = std::min(*index + 1, count);
            }
            if (end > (ends_.empty() ? 0 : ends_.back())) ends_.push_back(end);
        }
        for (std::size_t end = ends_.empty() ? 0 : ends_.back(); end < count;) ends_.push_back(++end);
    }

    /// Gives its height.
    template <typename Place>
    float lay_out_slide(Node& node, std::size_t slide, const Rect& cell, const Place& place) const {
        const Theme& theme = node.theme();
        Rect rest = ground_.inside(theme, cell);
        const std::size_t first = slide > 0 ? ends_[slide - 1] : 0;
        for (std::size_t i = first; i < ends_[slide]; ++i) {
            Children child = node.children("children").only(i);
            if (i > first && !child.widths().is_absent) take_top(rest, theme.gap);
            place(child, take_top(rest, child.heights(rest.width).natural));
        }
        return rest.y - cell.y + ground_.padding(theme, cell.width);
    }

    /// For each slide, the index in the slot that follows its last component.
    std::vector<std::size_t> ends_;
    Ground ground_;
    Grid grid_;
};

}  // namespace

void bind_pages(Catalog& catalog) {
    catalog.bind("Tabs", widget<Tabs>());
    catalog.bind("Accordion", widget<Accordion>());
    catalog.bind("Carousel", widget<Carousel>());
}

}  // namespace ima2ui::openui
