// The five blocks of cards, which differ in their measures and in what they tell the agent of a click.

#include "catalog/openui/views/grid.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::openui {
namespace {

/// Something that an action's context says of the card that was clicked.
struct Fact {
    const char* key;
    /// The slot of the card whose component has it. Empty for the card's own.
    std::string_view slot;
    /// The first of these properties that is given.
    std::array<std::string_view, 2> properties;
};

struct BlockKind {
    const char* name;
    std::size_t most_columns;
    /// In em.
    float least_width;
    /// The first is the card's title.
    std::vector<Fact> facts;
};

class CardBlock : public Widget {
public:
    explicit CardBlock(std::shared_ptr<const BlockKind> kind) : kind_(std::move(kind)) {}

    void update(Node& node) override {
        const Theme& theme = node.theme();
        is_clickable_ = !node.value("action").is_nothing();
        const bool is_carousel = node.value("layout") == "carousel";
        const std::size_t count = cards(node).size();
        grid_.set(node, {.count = is_carousel ? count : count_shown(node, "items", count),
                         .most_columns = kind_->most_columns,
                         .least_width = ems(theme, node.boolean("responsive") ? kind_->least_width : 3),
                         .gap = gap_of(node),
                         .is_carousel = is_carousel});
    }

    Widths widths(Node& node) override { return grid_.widths(node.theme()); }

    Heights heights(Node& node, float width) override {
        return {grid_.lay_out(node.theme(), width,
                              [&](std::size_t i, float cell) { return cards(node).only(i).heights(cell).natural; })};
    }

    void arrange(Node& node, ImVec2 /*size*/) override {
        grid_.for_each([&](std::size_t i, const Rect& cell) { cards(node).only(i).place(cell); });
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        grid_.for_each([&](std::size_t i, const Rect& cell) {
            const Rect rect = moved(cell, node.box().min());
            const Press state = is_clickable_ ? press(static_cast<int>(i), rect, Overlap::allowed) : Press();
            if (is_clickable_) node.show_destination();
            if (state.pressed) send_click(node, i);
            cards(node).only(i).draw();
            if (state.held) fill(rect, theme.well, theme.card_rounding);
            if (state.hovered) outline(rect, theme.accent, theme.card_rounding, theme.hairline);
        });
        grid_.draw_pager(node);
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 /*size*/, std::size_t part) const override { return grid_.cell(part); }

    void reveal(Node& node, std::string_view slot) override {
        if (const auto index = revealed_index(slot)) Grid::turn_to(node, *index);
    }

private:
    static Children cards(Node& node) { return node.children("items"); }

    /// A number of pixels, or a length such as "12px" or "1rem".
    static float gap_of(const Node& node) {
        const Value& given = node.value("gap");
        const std::string_view text = given.string();
        const std::optional<double> length =
            detail::to_number(given.is_number() ? given : Value(text.substr(0, text.find_first_not_of("0123456789."))));
        if (!length) return node.theme().gap;
        return from_css(node.theme(), *length * (text.ends_with("em") ? browser_em : 1), 0, 96);
    }

    static Value read(Node card, const Fact& fact) {
        const Node holder = fact.slot.empty() ? card : card.children(fact.slot).node(0);
        for (const std::string_view property : fact.properties) {
            const Value& value = holder.value(property);
            if (value.is_string() || value.is_number()) return value;
        }
        return {};
    }

    void send_click(Node& node, std::size_t index) const {
        Node card = cards(node).node(index);
        Value context = Value::object({{"itemIndex", index}, {"itemId", read(card, {"", "", {"id"}})}});
        for (const Fact& fact : kind_->facts) {
            if (const Value value = read(card, fact); value.is_defined()) context.set(fact.key, value);
        }
        if (card.type() == "CompositeCardItem") context.set("itemBodyCount", card.children("body").size());
        std::string message = context[kind_->facts[0].key].text();
        if (message.empty()) message = context["itemId"].text();
        if (message.empty()) message = std::string(kind_->name) + " card " + std::to_string(index + 1);
        node.trigger("action", message, std::move(context));
    }

    std::shared_ptr<const BlockKind> kind_;
    Grid grid_;
    bool is_clickable_ = false;
};

}  // namespace

void bind_card_blocks(Catalog& catalog) {
    const auto bind = [&](BlockKind kind) {
        const std::string name = std::string(kind.name) + "CardBlock";
        catalog.bind(name, widget_with<CardBlock>(std::make_shared<const BlockKind>(std::move(kind))));
    };
    const Fact picture{"itemBgImageSrc", "", {"bgImageSrc"}};
    const Fact description{"itemBgImageAlt", "", {"bgImageAlt"}};
    bind({"Snippet",
          2,
          12,
          {{"itemTitle", "lhs", {"title"}}, {"itemSubtitle", "lhs", {"subtitle"}}, {"itemValue", "rhs", {"value"}}}});
    bind({"Overview",
          4,
          8.4F,
          {{"itemTitle", "top", {"title", "value"}},
           {"itemSubtitle", "top", {"subtitle", "subtext"}},
           {"itemMetricValue", "bottom", {"value"}}}});
    bind({"Context",
          3,
          10,
          {{"itemTitle", "", {"title"}},
           {"itemTitle", "title", {"text"}},
           {"itemBody", "", {"body"}},
           {"itemBgColor", "", {"bgColor"}},
           picture,
           description}});
    bind({"Composite",
          2,
          13,
          {{"itemHeaderTitle", "header", {"title", "value"}},
           {"itemHeaderSubtitle", "header", {"subtitle", "subtext"}},
           {"itemHeaderAlt", "header", {"alt"}},
           {"itemFooterPrice", "footer/price", {"value"}},
           {"itemFooterButtonLabel", "footer/button", {"label"}}}});
    bind({"Visual",
          3,
          10,
          {{"itemBody", "body", {"value"}},
           {"itemBodySubtext", "body", {"subtext"}},
           {"itemTag", "tag", {"text"}},
           picture,
           description}});
}

}  // namespace ima2ui::openui
