// Tag, TagBlock and Icon.

#include "catalog/openui/views/common.hpp"
#include "catalog/openui/views/icon_names.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/flow.hpp"

namespace ima2ui::openui {
namespace {

/// A font that cannot be read any smaller stays as it is.
float scale_of(const Node& node) {
    return pick(node.value("size"), {{"sm", node.theme().small_text < 1 ? 0.9F : 1}, {"lg", 1.15F}}, 1);
}

class Tag : public Widget {
public:
    void update(Node& node) override {
        badge_.set_scale(scale_of(node));
        badge_.set(node.theme(), node.value("text"), tone_of(node.value("variant")), drawing_in(node, "icon"));
    }

    Widths widths(Node& node) override { return badge_.widths(node.theme()); }
    Heights heights(Node& node, float /*width*/) override { return badge_.heights(node.theme()); }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        // Its own ground is translucent, and would not be read on a picture.
        if (node.is_label()) {
            fill({box.x, box.y, std::min(box.width, badge_.size(theme).x), box.height}, theme.background,
                 theme.control_rounding > 0 ? box.height / 2 : 0);
        }
        badge_.draw(theme, box);
    }

private:
    BadgeView badge_;
};

class TagBlock : public Widget {
public:
    void update(Node& node) override {
        const Value words = as_list(node.value("tags"));
        tags_.resize(count_shown(node, "tags", words.size()));
        for (std::size_t i = 0; i < tags_.size(); ++i) {
            tags_[i].badge.set_scale(scale_of(node));
            tags_[i].badge.set(node.theme(), words[i], Tone::neutral);
        }
    }

    Widths widths(Node& node) override {
        const Theme& theme = node.theme();
        Widths own{.is_absent = tags_.empty()};
        for (const Entry& tag : tags_) {
            own.min = std::max(own.min, tag.badge.widths(theme).min);
            own.natural += (own.natural > 0 ? gap(theme) : 0) + tag.badge.size(theme).x;
        }
        return own;
    }

    Heights heights(Node& node, float width) override {
        Flow flow(width, gap(node.theme()));
        for (Entry& tag : tags_) {
            const ImVec2 size = tag.badge.size(node.theme());
            tag.rect = flow.add(std::min(width, size.x), size.y);
        }
        return {flow.height(), 0, tags_.empty() ? 0 : tags_[0].rect.height / 2};
    }

    void draw(Node& node) override {
        for (Entry& tag : tags_) {
            const Rect rect = moved(tag.rect, node.box().min());
            if (is_worth_drawing(rect)) tag.badge.draw(node.theme(), rect);
        }
    }

private:
    struct Entry {
        BadgeView badge;
        Rect rect;
    };

    static float gap(const Theme& theme) { return ems(theme, 0.35F); }

    std::vector<Entry> tags_;
};

class Icon : public Widget {
public:
    void update(Node& node) override { symbol_.set(drawing_of(node)); }
    Widths widths(Node& node) override { return {side(node), side(node)}; }
    Heights heights(Node& node, float /*width*/) override { return {side(node), 0, side(node) / 2}; }

    void draw(Node& node) override {
        Rect box = node.box();
        symbol_.draw(box, side(node), ImGui::GetColorU32(node.ink()));
    }

private:
    static float side(const Node& node) { return icon_size(node.theme()); }

    Symbol symbol_;
};

}  // namespace

void bind_tags(Catalog& catalog) {
    catalog.bind("Tag", widget<Tag>());
    catalog.bind("TagBlock", widget<TagBlock>());
    catalog.bind("Icon", widget<Icon>());
}

}  // namespace ima2ui::openui
