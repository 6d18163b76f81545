#include "catalog/views/linked_text.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::views {

Widths LinkedText::widths(const Theme& theme) const {
    // A Row wraps before it squeezes a sentence to a word a line.
    const float narrowest = std::min(block.natural_width(), std::round(4 * theme.em));
    const float least = std::max(block.min_width(), narrowest);
    const bool is_sentence = block.natural_width() > 6 * theme.em;
    return {.min = least, .natural = block.natural_width(), .give = is_sentence ? 0 : least - block.min_width()};
}

void LinkedText::draw(Node& node, const Rect& rect, ImU32 color) {
    const std::string_view link = block.draw(node.theme(), rect.min(), rect.width, color, !node.is_label());
    if (!link.empty()) node.open_url(link);
    if (!node.is_label()) offer_copying(rect, *node.theme().words);
}

void LinkedText::offer_copying(const Rect& rect, const Words& words) {
    const bool is_asked = ImGui::IsMouseReleased(ImGuiMouseButton_Right) && !block.empty() &&
                          ImGui::IsMouseHoveringRect(rect.min(), rect.max()) &&
                          ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
    if (!is_asked && !has_menu_) return;
    ImGui::PushID(this);
    if (is_asked) {
        ImGui::OpenPopup("copy");
        has_markup_ = block.plain_text() != block.source();
    }
    has_menu_ = ImGui::BeginPopup("copy");
    if (has_menu_) {
        if (ImGui::MenuItem(words.copy.c_str())) ImGui::SetClipboardText(block.plain_text().c_str());
        if (has_markup_ && ImGui::MenuItem(words.copy_as_markdown.c_str())) {
            std::string source(block.source());
            std::erase(source, '\0');
            ImGui::SetClipboardText(source.c_str());
        }
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

}  // namespace ima2ui::views
