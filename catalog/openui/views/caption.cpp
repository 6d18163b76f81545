#include "catalog/openui/views/caption.hpp"

#include "catalog/openui/views/sources.hpp"

namespace ima2ui::openui {
namespace {

void set_prose(Node& node, LinkedText& prose, const Value& text, const TextStyle& style) {
    prose.block.set(node.theme(), text, style, style.markdown ? sources_for(node, text.string()) : Value());
}

/// Links count their ImGui ids from 0, as a widget's own parts do.
void draw_prose(Node& node, LinkedText& prose, const Rect& rect, ImU32 color) {
    if (prose.block.empty()) return;
    ImGui::PushID(&prose);
    prose.draw(node, rect, color);
    ImGui::PopID();
}

}  // namespace

void Caption::set_title(Node& node, const Value& text, const TextStyle& style) {
    set_prose(node, title_, text, style);
    gap_ = ems(node.theme(), 0.14F);
}

void Caption::set_detail(Node& node, const Value& text, const std::optional<TextStyle>& style) {
    set_prose(node, detail_, text, style.value_or(small_text(node.theme())));
}

Widths Caption::widths(const Theme& theme) const { return stacked(title_.widths(theme), detail_.widths(theme)); }

float Caption::detail_top(float width) {
    return title_.block.empty() ? 0 : title_.block.height(width) + (detail_.block.empty() ? 0 : gap_);
}

Heights Caption::heights(float width) {
    if (empty()) return {0, 0, 0};
    width = std::max(0.0F, width);
    return {detail_top(width) + (detail_.block.empty() ? 0 : detail_.block.height(width)), 0,
            (title_.block.empty() ? detail_ : title_).block.midline()};
}

void Caption::draw(Node& node, const Rect& rect, ImU32 title_color, std::optional<ImU32> detail_color) {
    Rect rest{rect.x, rect.y, std::max(0.0F, rect.width), heights(rect.width).natural};
    draw_prose(node, title_, take_top(rest, detail_top(rest.width)), title_color);
    draw_prose(node, detail_, rest, detail_color.value_or(muted_ink(node)));
}

void Caption::draw_centered(Node& node, const Rect& rect, ImU32 title_color) {
    draw(node, moved(rect, {0, std::floor((rect.height - heights(rect.width).natural) / 2)}), title_color);
}

}  // namespace ima2ui::openui
