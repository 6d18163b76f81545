#include <array>

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/linked_text.hpp"

namespace ima2ui::basic {
namespace {

TextStyle style_of(std::string_view variant, const Theme& theme) {
    constexpr std::array heading_scales{1.75F, 1.45F, 1.25F, 1.1F, 1.0F};
    if (variant.size() == 2 && variant[0] == 'h' && variant[1] >= '1' && variant[1] <= '5') {
        return {.scale = heading_scales[variant[1] - '1'], .bold = true};
    }
    return {.scale = variant == "caption" ? theme.small_text : 1};
}

class Text : public Widget {
public:
    void update(Node& node) override {
        const std::string_view variant = node.value("variant").string();
        TextStyle style = style_of(variant, node.theme());
        style.markdown = true;
        style.align = text_align(node);
        is_caption_ = variant == "caption";
        text_.block.set(node.theme(), node.text("text"), style);
    }

    Widths widths(Node& node) override { return text_.widths(node.theme()); }
    Heights heights(Node& /*node*/, float width) override {
        return {text_.block.height(width), 0, text_.block.midline()};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        text_.draw(node, node.box(), is_caption_ && node.ink() == theme.text ? theme.muted : node.ink());
    }

    bool is_still() const override { return true; }
    bool is_text() const override { return true; }
    bool takes_input() const override { return text_.block.has_links(); }

private:
    LinkedText text_;
    bool is_caption_ = false;
};

}  // namespace

WidgetFactory text_widget() { return widget<Text>(); }

}  // namespace ima2ui::basic
