// Steps, ListBlock and EntityList.

#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/picture_view.hpp"

namespace ima2ui::openui {
namespace {

/// Items that each have a Caption beside a marker, which is their number unless the list draws another.
class MarkedList : public Widget {
public:
    Widths widths(Node& node) override {
        Widths own{.fills = true, .is_absent = items_.empty()};
        for (const Item& item : items_)
            own = stacked(own, widened(item.caption.widths(node.theme()), indent(node.theme()) + item.end_room));
        return own;
    }

    void arrange(Node& node, ImVec2 /*size*/) override {
        for (std::size_t i = 0; i < items_.size(); ++i) node.children("items").only(i).place(items_[i].rect);
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 /*size*/, std::size_t part) const override {
        return part < items_.size() ? items_[part].rect : Rect();
    }

protected:
    struct Item {
        Caption caption;
        Line number;
        /// What it takes after its caption.
        float end_room = 0;
        Rect rect;
    };

    void read_items(Node& node) {
        items_.resize(count_shown(node, "items", node.children("items").size()));
        for (std::size_t i = 0; i < items_.size(); ++i) {
            TextStyle style = label_style(node.theme());
            if (i + 1 >= 100) style.scale *= 0.75F;
            items_[i].number.set(node.theme(), i + 1, style);
        }
    }

    float indent(const Theme& theme) const { return side_ + theme.gap; }

    static void paint_number(const Theme& theme, Item& item, const Rect& rect, ImU32 ground, ImU32 ink) {
        fill(rect, ground, rect.width / 2);
        item.number.draw(theme, inset(rect, -rect.width), ink, 0.5F);
    }

    std::vector<Item> items_;
    /// Of a marker.
    float side_ = 0;
};

class Steps : public MarkedList {
    void update(Node& node) override {
        const Theme& theme = node.theme();
        side_ = 2 * ems(theme, 0.72F) + theme.hairline;
        read_items(node);
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const Node step = node.children("items").node(i);
            items_[i].caption.set_title(node, step.text("title"), strong_text(theme));
            items_[i].caption.set_detail(node, step.text("details"),
                                         TextStyle{.scale = theme.small_text, .markdown = true});
        }
    }

    float drop(const Theme& theme) const { return std::floor((side_ - theme.em) / 2); }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        float top = 0;
        for (Item& item : items_) {
            item.rect = {0, top, width,
                         std::max(side_, drop(theme) + item.caption.heights(width - indent(theme)).natural)};
            top = item.rect.max().y + ems(theme, 0.85F);
        }
        return {items_.empty() ? 0 : items_.back().rect.max().y};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        for (std::size_t i = 0; i < items_.size(); ++i) {
            Rect rect = moved(items_[i].rect, node.box().min());
            if (i + 1 < items_.size()) rect.height = items_[i + 1].rect.y - items_[i].rect.y;
            if (!is_worth_drawing(rect)) continue;
            paint_number(theme, items_[i], {rect.x, rect.y, side_, side_}, with_alpha(theme.accent, 0.16F), theme.link);
            if (i + 1 < items_.size()) {
                const Rect way{rect.x + std::floor(side_ / 2), rect.y + side_, theme.hairline, rect.height - side_};
                fill(inset(way, 0, theme.label_gap), theme.border);
            }
            take_left(rect, indent(theme));
            items_[i].caption.draw(node, moved(rect, {0, drop(theme)}), node.ink());
        }
    }
};

class ListBlock : public MarkedList {
    struct Extras {
        PictureView picture;
        Line action_label;
        bool has_action = false;
    };

    void update(Node& node) override {
        const Theme& theme = node.theme();
        const bool is_small = node.value("size") == "small";
        has_pictures_ = node.value("variant") == "image";
        side_ = 2 * ems(theme, (has_pictures_ ? 1.15F : 0.75F) * (is_small ? 0.85F : 1));
        padding_ = ems(theme, is_small ? 0.28F : 0.45F);
        read_items(node);
        extras_.resize(items_.size());
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const Node item = node.children("items").node(i);
            const Value& image = item.value("image");
            Extras& extras = extras_[i];
            items_[i].caption.set_title(node, item.text("title"), {.scale = is_small ? theme.small_text : 1});
            items_[i].caption.set_detail(node, item.text("subtitle"));
            extras.picture.set(theme, "items", image.is_string() ? image : image["src"], "");
            extras.has_action = !item.value("action").is_nothing();
            extras.action_label.set(theme, extras.has_action ? item.value("actionLabel") : Value(), small_text(theme));
            items_[i].end_room = extras.has_action ? ems(theme, 1) : 0;
        }
    }

    /// An action's label gives way in a narrow list.
    float label_room(const Theme& theme, std::size_t index, float width) const {
        const Line& label = extras_[index].action_label;
        return label.empty() || width < ems(theme, 14) ? 0 : std::min(label.width(), std::floor(width / 3)) + theme.gap;
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        float top = 0;
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const float room = width - indent(theme) - items_[i].end_room - label_room(theme, i, width);
            items_[i].rect = {0, top, width, std::max(side_, items_[i].caption.heights(room).natural) + 2 * padding_};
            top = items_[i].rect.max().y;
        }
        return {top};
    }

    void draw(Node& node) override {
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const Rect rect = moved(items_[i].rect, node.box().min());
            const Press state = extras_[i].has_action ? press(static_cast<int>(i), rect) : Press();
            if (extras_[i].has_action) {
                Node item = node.children("items").node(i);
                item.show_destination();
                if (state.pressed) item.trigger("action", item.text("title").string(), {});
            }
            if (is_worth_drawing(rect)) draw_item(node, i, rect, state);
        }
    }

    void draw_item(Node& node, std::size_t index, Rect rect, const Press& state) {
        const Theme& theme = node.theme();
        Extras& extras = extras_[index];
        const float of_label = label_room(theme, index, rect.width);
        paint_hover(theme, inset(rect, -theme.label_gap), state);
        const Rect marker{take_left(rect, indent(theme)).x, std::floor(rect.center().y - side_ / 2), side_, side_};
        if (index > 0) fill({rect.x, rect.y, rect.width, theme.hairline}, theme.well);
        if (has_pictures_ && !extras.picture.empty()) {
            extras.picture.draw(node, marker, {Fit::cover, theme.control_rounding});
        } else {
            paint_number(theme, items_[index], marker, theme.well, theme.muted);
        }
        if (extras.has_action) {
            paint_chevron(theme, take_right(rect, items_[index].end_room).center(), ImGuiDir_Right,
                          of_label > 0 ? theme.link : theme.muted);
        }
        if (of_label > 0) extras.action_label.draw(theme, take_right(rect, of_label), theme.link, 1);
        items_[index].caption.draw_centered(node, rect, node.ink());
    }

    std::vector<Extras> extras_;
    bool has_pictures_ = false;
    float padding_ = 0;
};

class EntityList : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const bool is_small = node.value("size") == "small";
        const float scale = is_small ? theme.small_text : 1;
        padding_ = ems(theme, is_small ? 0.22F : 0.38F);
        const Value given = as_list(node.value("rows"));
        const std::size_t count = count_shown(node, "rows", given.size());
        const Value& header = node.value("header");
        const Value& footer = node.value("footer");
        rows_.resize(count + (header.is_object() ? 1 : 0) + (footer.is_object() ? 1 : 0));
        auto row = rows_.begin();
        if (header.is_object()) set_row(node, *row++, header, Role::header, label_style(theme));
        for (std::size_t i = 0; i < count; ++i) set_row(node, *row++, given[i], Role::entry, {.scale = scale});
        if (footer.is_object()) set_row(node, *row, footer, Role::footer, {.scale = scale, .bold = true});
    }

    Widths widths(Node& node) override {
        Widths own{.fills = true, .is_absent = rows_.empty()};
        for (const Row& row : rows_) {
            own = stacked(own, widened({row.left.min_width() + row.right.min_width(),
                                        row.left.natural_width() + row.right.natural_width()},
                                       node.theme().gap));
        }
        return own;
    }

    Heights heights(Node& node, float width) override {
        const float room = std::max(0.0F, width - node.theme().gap);
        float top = -padding_;
        for (Row& row : rows_) {
            const float assured = std::floor(room * (row.is_number ? 0.75F : 0.5F));
            row.right_width = std::min(row.right.natural_width(), std::max(assured, room - row.left.natural_width()));
            const float text = std::max(row.left.height(room - row.right_width), row.right.height(row.right_width));
            row.rect = {0, top, width, text + 2 * padding_};
            top = row.rect.max().y;
        }
        return {std::max(0.0F, top - padding_)};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            Row& row = rows_[i];
            const Rect rect = moved(row.rect, node.box().min());
            if (!is_worth_drawing(rect)) continue;
            if (i > 0) {
                const bool parts_roles = rows_[i - 1].role != row.role;
                fill({rect.x, rect.y, rect.width, theme.hairline}, parts_roles ? theme.border : theme.well);
            }
            const float left_width = std::max(0.0F, rect.width - theme.gap) - row.right_width;
            row.left.draw(theme, {rect.x, rect.y + padding_}, left_width,
                          row.role == Role::footer ? node.ink() : muted_ink(node));
            row.right.draw(theme, {rect.max().x - row.right_width, rect.y + padding_}, row.right_width,
                           row.role == Role::header ? muted_ink(node) : node.ink());
        }
    }

private:
    enum class Role : std::uint8_t { header, entry, footer };
    struct Row {
        TextBlock left;
        TextBlock right;
        Role role = Role::entry;
        /// The name wraps before a number does.
        bool is_number = false;
        float right_width = 0;
        Rect rect;
    };

    static void set_row(const Node& node, Row& row, const Value& given, Role role, TextStyle style) {
        row.role = role;
        row.is_number = given["rightVariant"] == "number";
        row.left.set(node.theme(), node.as_text(given.is_object() ? given["left"] : given), style);
        style.align = 1;
        row.right.set(node.theme(), node.as_text(given["right"]), style);
    }

    std::vector<Row> rows_;
    float padding_ = 0;
};

}  // namespace

void bind_lists(Catalog& catalog) {
    catalog.bind("Steps", widget<Steps>());
    catalog.bind("StepsItem", widget_with<Part>("Steps"));
    catalog.bind("ListBlock", widget<ListBlock>());
    catalog.bind("ListItem", widget_with<Part>("a ListBlock"));
    catalog.bind("EntityList", widget<EntityList>());
}

}  // namespace ima2ui::openui
