#include <ima2ui/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "catalog/basic/widgets/widgets.hpp"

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
        style.align = node.align() == Align::center ? 0.5F : node.align() == Align::end ? 1.0F : 0.0F;
        is_caption_ = variant == "caption";
        block_.set(node.theme(), node.text("text"), style);
    }

    Widths widths(Node& node) override {
        // A Row wraps before it squeezes a sentence to a word a line.
        const float narrowest = std::min(block_.natural_width(), std::round(4 * node.theme().em));
        return {std::max(block_.min_width(), narrowest), block_.natural_width()};
    }

    Heights heights(Node& /*node*/, float width) override { return {block_.height(width), 0, block_.midline()}; }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const ImU32 color = is_caption_ && node.ink() == theme.text ? theme.muted : node.ink();
        const std::string_view link = block_.draw(theme, box.min(), box.width, color, !node.is_label());
        if (!link.empty()) node.open_url(link);
        if (!node.is_label()) offer_copying(box);
    }

    bool is_text() const override { return true; }
    bool takes_input() const override { return block_.has_links(); }

private:
    void offer_copying(const Rect& box) {
        const bool is_asked = ImGui::IsMouseReleased(ImGuiMouseButton_Right) && !block_.empty() &&
                              ImGui::IsMouseHoveringRect(box.min(), box.max()) &&
                              ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
        if (!is_asked && !has_menu_) return;
        ImGui::PushID(this);
        if (is_asked) {
            ImGui::OpenPopup("copy");
            has_markup_ = block_.plain_text() != block_.source();
        }
        has_menu_ = ImGui::BeginPopup("copy");
        if (has_menu_) {
            if (ImGui::MenuItem("Copy")) ImGui::SetClipboardText(block_.plain_text().c_str());
            if (has_markup_ && ImGui::MenuItem("Copy as Markdown")) {
                std::string source(block_.source());
                std::erase(source, '\0');
                ImGui::SetClipboardText(source.c_str());
            }
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }

    TextBlock block_;
    bool is_caption_ = false;
    bool has_menu_ = false;
    bool has_markup_ = false;
};

}  // namespace

WidgetFactory text_widget() { return widget<Text>(); }

}  // namespace ima2ui::basic
