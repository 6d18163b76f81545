#include <ima2ui/field.hpp>

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/linked_text.hpp"
#include "renderer/imgui/imgui_fonts.hpp"

namespace ima2ui::tools {
namespace {

TextStyle style_of_label(const Theme& theme, const Value& variant) {
    if (variant == "title") return {.scale = 1.25F, .bold = true};
    if (variant == "code") return {.scale = theme.small_text, .code = true};
    return {.scale = variant == "caption" ? theme.small_text : 1, .bold = variant == "strong"};
}

class Label : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const Value& overflow = node.value("overflow");
        style_ = style_of_label(theme, node.value("variant"));
        style_.align = text_align(node);
        text_.block.set(theme, node.text("text"), style_);
        // A short word or a number is better cut than broken.
        const std::string_view text = node.text("text").string();
        const bool is_one_word =
            text_.block.natural_width() < ems(theme, 5) && text.find_first_of(" \r\n") == std::string_view::npos;
        wraps_ = overflow != "end" && overflow != "middle" && !is_one_word;
        line_.set(theme, wraps_ ? Value() : node.text("text"), style_,
                  overflow == "middle" ? Ellipsis::middle : Ellipsis::end);
        label_.set(theme, node.text("label"));
        const Tint tint = tint_in(node);
        ink_ = !tint.is_neutral() ? ink_of(theme, tint) : node.value("variant") == "caption" ? theme.muted : 0;
        is_selectable_ = node.boolean("selectable");
        selection_.load(is_selectable_ ? node.text("text").string() : "");
    }

    Widths widths(Node& node) override {
        const Widths own =
            wraps_ ? text_.widths(node.theme()) : Widths{std::min(line_.width(), ems(node.theme(), 5)), line_.width()};
        return label_.beside(node.theme(), own);
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float height = wraps_ ? text_.block.height(width - label_.room(theme, width)) : line_.height();
        const float midline = wraps_ ? text_.block.midline() : height / 2;
        // Nearly as tall as the fields around it.
        margin_ = label_.empty() ? 0 : std::max(0.0F, std::ceil(0.6F * theme.em + theme.hairline - midline));
        return {height + 2 * margin_, 0, margin_ + midline};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const ImU32 ink = ink_ != 0 && !node.is_label() ? ink_ : node.ink();
        Rect rect = inset(node.box(), 0, margin_);
        label_.draw(theme, rect, wraps_ ? text_.block.midline() : line_.height() / 2, node.ink());
        take_left(rect, label_.room(theme, rect.width));
        if (is_selectable_ && !node.is_label() && draw_selection(theme, rect, ink)) return;
        if (wraps_) return text_.draw(node, rect, ink);
        line_.draw(theme, {rect.x, rect.y, rect.width, line_.height()}, ink, style_.align);
        if (!node.is_label()) text_.offer_copying(rect, *theme.words);
    }

    bool is_text() const override { return label_.empty(); }
    bool is_still() const override { return !is_selectable_; }
    bool takes_input() const override { return is_selectable_; }

private:
    /// A read-only field lies over the text, and shows it only while the user selects. True if it does.
    bool draw_selection(const Theme& theme, const Rect& rect, ImU32 ink) {
        const float size = std::max(1.0F, ems(theme, style_.scale));
        const detail::WithFont font(style_.code ? theme.fonts.mono : style_.bold ? theme.fonts.bold : nullptr, size);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 0);
        ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, 1);
        ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
        ImGui::PushStyleColor(ImGuiCol_Text, is_selecting_ ? ink : 0U);
        const bool has_lines = wraps_ && text_.block.height(rect.width) > 1.5F * size;
        selection_.edit(0, rect, ImGuiInputTextFlags_ReadOnly,
                        has_lines ? FieldText::Lines::many : FieldText::Lines::one);
        ImGui::PopStyleColor(2);
        ImGui::PopStyleVar(3);
        return std::exchange(is_selecting_, ImGui::IsItemActive());
    }

    TextStyle style_;
    LinkedText text_;
    Line line_;
    SideLabel label_;
    FieldText selection_;
    /// 0 for the Node's.
    ImU32 ink_ = 0;
    float margin_ = 0;
    bool wraps_ = true;
    bool is_selectable_ = false;
    bool is_selecting_ = false;
};

}  // namespace

WidgetFactory label_widget() { return widget<Label>(); }

}  // namespace ima2ui::tools
