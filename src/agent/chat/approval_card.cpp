#include "src/agent/chat/approval_card.hpp"

#include <cmath>

#include "src/agent/chat/transcript_view.hpp"

namespace ima2ui::agent {

ApprovalCard::Decision ApprovalCard::draw(const Approval& approval, const Theme& theme, float width) {
    const Words& words = *theme.words;
    if (std::exchange(id_, approval.id) != approval.id) {
        title_text_ = fill_in(words.allow_call, {approval.name});
        description_text_ = approval.description;
        arguments_text_ = arguments_text(approval.arguments);
        shown_since_ = ImGui::GetTime();
    }
    title_.set(theme, title_text_, {.bold = true});
    description_.set(theme, description_text_, {.scale = theme.small_text});
    arguments_.set(theme, arguments_text_, {.scale = theme.small_text});

    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float padding = theme.card_padding;
    const float inner = width - 2 * padding;
    const float inset = std::round(theme.em * 0.5F);
    const float description_top = padding + title_.height(inner) + theme.label_gap;
    const float well_top = description_top + (description_.empty() ? 0 : description_.height(inner) + theme.gap);
    const Rect well{origin.x + padding, origin.y + well_top, inner,
                    arguments_.empty() ? 0 : arguments_.height(inner - 2 * inset) + 2 * inset};
    const float buttons_top = well.y + well.height + (arguments_.empty() ? 0 : theme.gap);
    const Rect box{origin.x, origin.y, width, buttons_top + theme.control_height + padding - origin.y};
    fill(box, theme.card, theme.card_rounding);
    outline(box, with_alpha(theme.accent, 0.7F), theme.card_rounding, theme.hairline);
    title_.draw(theme, {well.x, box.y + padding}, inner, theme.text);
    description_.draw(theme, {well.x, box.y + description_top}, inner, theme.muted);
    if (!arguments_.empty()) fill(well, theme.well, theme.control_rounding);
    arguments_.draw(theme, {well.x + inset, well.y + inset}, inner - 2 * inset, theme.text);

    // The next call's card comes in the same place, and the second half of a double click must not allow it.
    ImGui::BeginDisabled(ImGui::GetTime() - shown_since_ < ImGui::GetIO().MouseDoubleClickTime);
    const ImVec2 first = allow.set(theme, words.allow, Emphasis::primary);
    const ImVec2 second = deny.set(theme, words.deny, Emphasis::standard);
    const bool allows = allow.draw(theme, {well.x, buttons_top, first.x, first.y});
    const bool denies = deny.draw(theme, {well.x + first.x + theme.gap, buttons_top, second.x, second.y});
    ImGui::EndDisabled();
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({width, box.height});
    return allows ? Decision::allow : denies ? Decision::deny : Decision::none;
}

}  // namespace ima2ui::agent
