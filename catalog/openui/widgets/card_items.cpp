// The cards of the five blocks. A card is as tall as its row, and what is at its foot stays there.

#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/picture_view.hpp"

namespace ima2ui::openui {
namespace {

/// A slot that is laid out in a card's inside.
class Block {
public:
    explicit Block(std::string_view slot) : slot_(slot) {}

    Children of(Node& node) const { return node.children(slot_); }
    bool exists(Node& node) const { return of(node).size() > 0; }
    float height(Node& node, float width) const { return of(node).heights(width).natural; }

    void place_at_top(Node& node, Rect& rest) const { of(node).place(take_top(rest, height(node, rest.width))); }
    void place_at_foot(Node& node, const Rect& rest) const {
        const float own = height(node, rest.width);
        of(node).place({rest.x, rest.max().y - own, rest.width, own});
    }

private:
    std::string_view slot_;
};

/// Two slots side by side, the second at the end, or one above the other where they do not fit.
class Pair {
public:
    Pair(std::string_view start, std::string_view end) : start_(start), end_(end) {}

    bool exists(Node& node) const { return start_.exists(node) || end_.exists(node); }

    Widths widths(Node& node) const {
        const Widths start = start_.of(node).widths();
        const Widths end = end_.of(node).widths();
        return {std::max(start.min, end.min), start.natural + gap(node) + end.natural};
    }

    float height(Node& node, float width) {
        const Widths start = start_.of(node).widths();
        const Widths end = end_.of(node).widths();
        const float room = width - gap(node);
        if (start.min + end.min > room) {
            start_rect_ = {0, 0, width, start_.height(node, width)};
            end_rect_ = {0, start_rect_.height + gap(node), width, end_.height(node, width)};
            return height_ = end_rect_.max().y;
        }
        const float of_end = std::min(
            {end.natural, room - start.min, std::max({end.min, room - start.natural, std::floor(room * 0.4F)})});
        start_rect_ = {0, 0, room - of_end, start_.height(node, room - of_end)};
        end_rect_ = {width - of_end, 0, of_end, end_.height(node, of_end)};
        height_ = std::max(start_rect_.height, end_rect_.height);
        for (Rect* rect : {&start_rect_, &end_rect_}) rect->y = std::floor((height_ - rect->height) / 2);
        return height_;
    }

    /// After `height`. `align` runs from 0 at the top of the rectangle to 1 at its foot. Gives its own top.
    float place(Node& node, const Rect& rect, float align) const {
        const ImVec2 corner(rect.x, rect.y + std::floor((rect.height - height_) * align));
        start_.of(node).place(moved(start_rect_, corner));
        end_.of(node).place(moved(end_rect_, corner));
        return corner.y;
    }

    void draw(Node& node) const {
        start_.of(node).draw();
        end_.of(node).draw();
    }

private:
    float gap(Node& node) const { return start_.exists(node) && end_.exists(node) ? node.theme().gap : 0; }

    Block start_;
    Block end_;
    Rect start_rect_;
    Rect end_rect_;
    float height_ = 0;
};

class CardItem : public Widget {
public:
    Widths widths(Node& node) final {
        const Widths own = widened(inner_widths(node), 2 * padding(node, 1e6F));
        return {.min = own.min, .natural = own.natural, .fills = true, .shares = true};
    }

    Heights heights(Node& node, float width) final {
        return {inner_height(node, width - 2 * padding(node, width)) + 2 * padding(node, width)};
    }

    void arrange(Node& node, ImVec2 size) final { arrange_inside(node, inside(node, {0, 0, size.x, size.y})); }

protected:
    virtual Widths inner_widths(Node& node) = 0;
    virtual float inner_height(Node& node, float width) = 0;
    virtual void arrange_inside(Node& node, Rect rest) = 0;

    static Rect inside(const Node& node, const Rect& rect) {
        return inset(rect, padding(node, rect.width), padding(node, rect.width));
    }

private:
    static float padding(const Node& node, float width) {
        return std::min(ems(node.theme(), 0.7F), std::floor(width / 8));
    }
};

class SnippetCard : public CardItem {
    void update(Node& node) override { node.children("rhs").set_flex({.align = Align::end}); }
    Widths inner_widths(Node& node) override { return pair_.widths(node); }
    float inner_height(Node& node, float width) override { return pair_.height(node, width); }
    void arrange_inside(Node& node, Rect rest) override { pair_.place(node, rest, 0.5F); }

    void draw(Node& node) override {
        Ground().paint(node.theme(), node.box());
        pair_.draw(node);
    }

    Pair pair_{"lhs", "rhs"};
};

class OverviewCard : public CardItem {
    Widths inner_widths(Node& node) override { return stacked(top_.of(node).widths(), bottom_.of(node).widths()); }

    float inner_height(Node& node, float width) override {
        return top_.height(node, width) + (bottom_.exists(node) ? node.theme().gap + bottom_.height(node, width) : 0);
    }

    void arrange_inside(Node& node, Rect rest) override {
        top_.place_at_top(node, rest);
        bottom_.place_at_foot(node, rest);
    }

    void draw(Node& node) override {
        Ground().paint(node.theme(), node.box());
        top_.of(node).draw();
        bottom_.of(node).draw();
    }

    Block top_{"top"};
    Block bottom_{"bottom"};
};

class CompositeCard : public CardItem {
    void update(Node& node) override { body_.of(node).set_flex({.gap = node.theme().gap}); }

    Widths inner_widths(Node& node) override {
        return stacked(stacked(header_.of(node).widths(), body_.of(node).widths()), footer_.widths(node));
    }

    float gap_below_header(Node& node) const {
        return header_.exists(node) && body_.exists(node) ? ems(node.theme(), 0.7F) : 0;
    }

    float inner_height(Node& node, float width) override {
        const float footer = footer_.height(node, width) + (footer_.exists(node) ? 2 * ems(node.theme(), 0.7F) : 0);
        return header_.height(node, width) + gap_below_header(node) + body_.height(node, width) + footer;
    }

    void arrange_inside(Node& node, Rect rest) override {
        header_.place_at_top(node, rest);
        take_top(rest, gap_below_header(node));
        body_.place_at_top(node, rest);
        rule_ = {rest.x, footer_.place(node, rest, 1) - ems(node.theme(), 0.7F), rest.width, node.theme().hairline};
    }

    void draw(Node& node) override {
        Ground().paint(node.theme(), node.box());
        header_.of(node).draw();
        body_.of(node).draw();
        if (footer_.exists(node)) fill(moved(rule_, node.box().min()), node.theme().well);
        footer_.draw(node);
    }

    Block header_{"header"};
    Block body_{"body"};
    Pair footer_{"footer/price", "footer/button"};
    Rect rule_;
};

/// A card whose ground may be a picture, which is darkened behind its text.
class PictureCard : public CardItem {
protected:
    void update(Node& node) override {
        picture_.set(node.theme(), "bgImageSrc", url_in(node, "bgImageSrc"), node.text("bgImageAlt"));
    }

    /// False if there is no picture to show. The shade is at its darkest from `text_top` on the screen downward.
    bool draw_picture(Node& node, float text_top) {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        if (!picture_.draw_if_ready(node, box, {Fit::cover, theme.card_rounding})) return false;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImU32 shade = ImGui::GetColorU32(IM_COL32(0, 0, 0, 140));
        const float fade_top = std::max(box.y + theme.card_rounding, text_top - ems(theme, 3));
        if (text_top <= fade_top) {
            list.AddRectFilled(box.min(), box.max(), shade, theme.card_rounding);
            return true;
        }
        // Anti-aliasing would leave a seam between the two.
        const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
        list.AddRectFilledMultiColor({box.x, fade_top}, {box.max().x, text_top}, 0, 0, shade, shade);
        list.AddRectFilled({box.x, text_top}, box.max(), shade, theme.card_rounding, ImDrawFlags_RoundCornersBottom);
        list.Flags = flags;
        return true;
    }

    PictureView picture_;
};

class ContextCard : public PictureCard {
    void update(Node& node) override {
        PictureCard::update(node);
        const Theme& theme = node.theme();
        is_gray_ = node.value("bgColor") == "gray";
        title_.set(theme, tag_.exists(node) ? Value() : node.text("title"), small_text(theme));
        body_.set_title(node, node.text("body"), {.markdown = true});
    }

    Widths inner_widths(Node& node) override {
        return stacked(stacked(tag_.of(node).widths(), {title_.min_width(), title_.natural_width()}),
                       body_.widths(node.theme()));
    }

    float inner_height(Node& node, float width) override {
        const float top = title_.empty() ? tag_.height(node, width) : title_.height(width);
        return top + (body_.empty() ? 0 : ems(node.theme(), 1.1F) + body_.heights(width).natural);
    }

    void arrange_inside(Node& node, Rect rest) override { tag_.place_at_top(node, rest); }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const bool has_picture = draw_picture(node, node.box().y);
        if (!has_picture)
            is_gray_ ? fill(node.box(), theme.well, theme.card_rounding) : Ground().paint(theme, node.box());
        Rect rest = inside(node, node.box());
        title_.draw(theme, rest.min(), rest.width, has_picture ? IM_COL32(255, 255, 255, 215) : theme.muted);
        has_picture ? tag_.of(node).draw_as_label(IM_COL32_WHITE) : tag_.of(node).draw();
        take_top(rest, rest.height - body_.heights(rest.width).natural);
        body_.draw(node, rest, has_picture ? IM_COL32_WHITE : node.ink());
    }

    bool takes_input() const override { return body_.has_links(); }

    Block tag_{"title"};
    TextBlock title_;
    Caption body_;
    bool is_gray_ = false;
};

class VisualCard : public PictureCard {
    Widths inner_widths(Node& node) override { return stacked(tag_.of(node).widths(), body_.of(node).widths()); }

    float inner_height(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float needed = tag_.height(node, width) + ems(theme, 3) + body_.height(node, width);
        return std::max(needed, std::clamp(std::round(width * 0.7F), ems(theme, 8), ems(theme, 10)));
    }

    void arrange_inside(Node& node, Rect rest) override {
        tag_.place_at_top(node, rest);
        body_.place_at_foot(node, rest);
        body_top_ = rest.max().y - body_.height(node, rest.width);
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const bool has_picture = draw_picture(node, box.y + body_top_);
        if (!has_picture) {
            Ground(Ground::Kind::sunk).paint(theme, box);
            draw_centered(placeholder_, {box.x, box.y + theme.em, box.width, body_top_ - theme.em}, ems(theme, 2),
                          with_alpha(theme.muted, 0.5F));
        }
        for (const Block& block : {tag_, body_})
            has_picture ? block.of(node).draw_as_label(IM_COL32_WHITE) : block.of(node).draw();
    }

    Block tag_{"tag"};
    Block body_{"body"};
    IconShape placeholder_{"photo"};
    float body_top_ = 0;
};

}  // namespace

void bind_card_items(Catalog& catalog) {
    catalog.bind("SnippetCardItem", widget<SnippetCard>());
    catalog.bind("OverviewCardItem", widget<OverviewCard>());
    catalog.bind("ContextCardItem", widget<ContextCard>());
    catalog.bind("CompositeCardItem", widget<CompositeCard>());
    catalog.bind("VisualCardItem", widget<VisualCard>());
}

}  // namespace ima2ui::openui
