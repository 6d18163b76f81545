#include "catalog/views/input.hpp"

#include <algorithm>

namespace ima2ui::views {

Value messages_of(std::span<const FailedCheck> checks) {
    constexpr std::size_t enough = 4000;
    std::string lines;
    for (const FailedCheck& check : checks) {
        if (lines.size() < enough) lines += (lines.empty() ? "" : "\n") + check.message.substr(0, enough);
    }
    return lines;
}

void Input::update(Node& node) {
    const Theme& theme = node.theme();
    label_.set(theme, has_label_above() ? node.text("label") : "",
               {.scale = theme.small_text, .bold = theme.fonts.bold != nullptr});
    is_read_only_ = node.check_read_only();
    update_control(node);

    std::vector<FailedCheck> shown;
    is_touched_ = node.state("touched").boolean();
    if (is_touched_ && !is_unfinished()) {
        shown.assign(node.failed_checks().begin(), node.failed_checks().end());
        if (auto own = own_check(node)) shown.push_back(std::move(*own));
    }
    severity_ = shown.empty() ? Severity::info : std::ranges::min(shown, {}, &FailedCheck::severity).severity;
    messages_.set(theme, messages_of(shown), {.scale = theme.small_text});
}

/// Messages have no say in the width, so that typing does not move the neighbours sideways.
Widths Input::widths(Node& node) {
    const Widths own = control_widths(node);
    return {std::max(own.min, label_.min_width()), std::max(own.natural, label_.natural_width()), own.fills};
}

Heights Input::heights(Node& node, float width) {
    const float gap = node.theme().label_gap;
    const Heights own = control_heights(node, width);
    control_top_ = label_.empty() ? 0 : label_.height(width) + gap;
    control_height_ = own.natural;
    const float below = messages_.empty() ? 0 : gap + messages_.height(width);
    return {control_top_ + own.natural + below, 0, own.midline < 0 ? own.midline : control_top_ + own.midline};
}

void Input::draw(Node& node) {
    const Theme& theme = node.theme();
    const Rect box = node.box();
    if (!label_.empty()) label_.draw(theme, box.min(), box.width, node.ink());
    const Rect rect{box.x, box.y + control_top_, box.width, control_height_};
    const bool is_disabled = is_read_only_ && is_disabled_if_read_only();
    if (is_disabled) ImGui::BeginDisabled();
    draw_control(node, rect);
    if (is_disabled) ImGui::EndDisabled();
    if (messages_.empty()) return;
    const ImU32 color = severity_ == Severity::error     ? theme.error
                        : severity_ == Severity::warning ? theme.warning
                                                         : theme.muted;
    messages_.draw(theme, {box.x, rect.max().y + theme.label_gap}, box.width, color);
}

Rect Input::control(ImVec2 size, std::size_t /*part*/) const { return {0, control_top_, size.x, control_height_}; }

void Input::commit(Node& node, Value value) const {
    node.write("value", std::move(value));
    touch(node);
}

void Input::touch(Node& node) const {
    if (!is_touched_) node.set_state("touched", true);
}

}  // namespace ima2ui::views
