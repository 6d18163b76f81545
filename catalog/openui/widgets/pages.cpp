// Tabs, Accordion, SectionBlock and Carousel, which show some of their children at a time.

#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/views/grid.hpp"
#include "catalog/openui/views/section_list.hpp"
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
        list_.set(node, {.ground = Ground(), .heading = strong_text(node.theme())});
        if (list_.size() > 0 && node.state("page") != false) list_.open(chosen(node, list_.size()));
    }

    Widths widths(Node& node) override { return list_.widths(node); }
    Heights heights(Node& node, float width) override { return list_.heights(node, width); }
    void arrange(Node& node, ImVec2 /*size*/) override { list_.arrange(node); }

    void draw(Node& node) override {
        if (const auto pressed = list_.draw(node))
            list_.is_open(*pressed) ? node.set_state("page", false) : choose(node, *pressed);
    }

    Rect control(ImVec2 /*size*/, std::size_t part) const override { return list_.heading(part); }

private:
    SectionList list_{"items"};
};

/// A section is open until the user folds it, so nothing that they are reading closes as more arrives.
class SectionBlock : public Widget {
public:
    void update(Node& node) override {
        const bool folds = node.value("isFoldable").is_nothing() || node.boolean("isFoldable");
        list_.set(node,
                  {.ground = Ground(Ground::Kind::clear), .heading = {.scale = 1.1F, .bold = true}, .folds = folds});
        keys_.clear();
        Value counts = Value::object();
        for (std::size_t i = 0; i < list_.size(); ++i) {
            const Value value = node.children("sections").node(i).text("value");
            counts.set(value, counts[value.string()].number() + 1);
            keys_.push_back(value.text() + "/" + counts[value.string()].text());
            if (!folds || node.state("folded")[keys_[i]] != true) list_.open(i);
        }
    }

    Widths widths(Node& node) override { return list_.widths(node); }
    Heights heights(Node& node, float width) override { return list_.heights(node, width); }
    void arrange(Node& node, ImVec2 /*size*/) override { list_.arrange(node); }

    void draw(Node& node) override {
        if (const auto pressed = list_.draw(node)) toggle(node, *pressed);
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 /*size*/, std::size_t part) const override { return list_.heading(part); }

    void reveal(Node& node, std::string_view slot) override {
        const std::size_t index = revealed_index(slot).value_or(list_.size());
        if (index < list_.size() && !list_.is_open(index)) toggle(node, index);
    }

private:
    void toggle(Node& node, std::size_t index) const {
        Value folded = node.state("folded");
        folded.set(keys_[index], list_.is_open(index) ? Value(true) : Value());
        node.set_state("folded", std::move(folded));
    }

    SectionList list_{"sections"};
    /// What the view state knows each section by: its `value`, and how many up to it have that.
    std::vector<std::string> keys_;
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
    catalog.bind("SectionBlock", widget<SectionBlock>());
    catalog.bind("Carousel", widget<Carousel>());
}

}  // namespace ima2ui::openui
