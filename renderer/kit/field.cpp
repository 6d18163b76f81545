#include <ima2ui/field.hpp>

#include <ima2ui/look.hpp>

#include <algorithm>
#include <cmath>

namespace ima2ui {
namespace {

void draw_clipped(const Theme& theme, TextBlock& text, const Rect& field, float width, ImU32 color) {
    const float left = field.x + theme.control_padding;
    ImGui::PushClipRect(field.min(), field.max(), true);
    text.draw(theme, {left, field.y + std::floor((theme.control_height - theme.em) / 2)}, width, color);
    ImGui::PopClipRect();
}

}  // namespace

Value messages_of(std::span<const FailedCheck> checks) {
    constexpr std::size_t enough = 4000;
    std::string lines;
    for (const FailedCheck& check : checks) {
        if (lines.size() < enough) lines += (lines.empty() ? "" : "\n") + check.message.substr(0, enough);
    }
    return lines;
}

void Field::update(Node& node) {
    const Theme& theme = node.theme();
    label_.set(theme, has_label_above() ? node.text("label") : "", label_style(theme));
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

/// Messages do not affect the width, so that typing does not move the neighbours sideways.
Widths Field::widths(Node& node) {
    const Widths own = control_widths(node);
    return {std::max(own.min, label_.min_width()), std::max(own.natural, label_.natural_width()), own.fills};
}

Heights Field::heights(Node& node, float width) {
    const float gap = node.theme().label_gap;
    const Heights own = control_heights(node, width);
    control_top_ = label_.empty() ? 0 : label_.height(width) + gap;
    control_height_ = own.natural;
    const float below = messages_.empty() ? 0 : gap + messages_.height(width);
    return {control_top_ + own.natural + below, 0, own.midline < 0 ? own.midline : control_top_ + own.midline};
}

void Field::draw(Node& node) {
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

Rect Field::control(ImVec2 size, std::size_t /*part*/) const { return {0, control_top_, size.x, control_height_}; }

Widths Field::control_widths(Node& node) {
    return Widths::filling(std::round(3.5F * node.theme().em), std::round(12 * node.theme().em));
}

Heights Field::control_heights(Node& node, float /*width*/) {
    return {node.theme().control_height, 0, node.theme().control_height / 2};
}

void Field::outline_error(const Theme& theme, const Rect& rect) const {
    if (shows_error()) outline(rect, theme.error, theme.control_rounding, theme.hairline);
}

void Field::commit(Node& node, Value value) const {
    node.write("value", std::move(value));
    touch(node);
}

void Field::touch(Node& node) const {
    if (!is_touched_) node.set_state("touched", true);
}

void draw_in_field(const Theme& theme, TextBlock& text, const Rect& rect, ImU32 color) {
    draw_clipped(theme, text, rect, text.natural_width(), color);
}

bool edit_field(const Theme& theme, FieldText& text, TextBlock& hint, const Rect& rect, ImGuiInputTextFlags flags,
                FieldText::Lines lines) {
    const bool has_changed = text.edit(0, rect, flags, lines);
    if (ImGui::IsItemActive()) outline(rect, theme.accent, theme.control_rounding, theme.hairline);
    if (text.text().empty() && !hint.empty()) {
        const float room = std::max(1.0F, rect.width - 2 * theme.control_padding);
        draw_clipped(theme, hint, rect, lines == FieldText::Lines::many ? room : hint.natural_width(), theme.muted);
    }
    return has_changed;
}

}  // namespace ima2ui
