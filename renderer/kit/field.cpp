#include <ima2ui/field.hpp>

#include <ima2ui/look.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/report.hpp"
#include "renderer/imgui/imgui_compat.hpp"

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

void SideLabel::set(const Theme& theme, const Value& text) {
    constexpr std::size_t longest = 400;
    const std::string_view given = text.string();
    line_ = text;
    if (given.size() > longest || given.find_first_of("\r\n") != std::string_view::npos) {
        std::string line = detail::abridged(given, longest);
        std::ranges::replace_if(line, [](char byte) { return byte == '\r' || byte == '\n'; }, ' ');
        line_ = line;
    }
    text_.set(theme, line_);
}

float SideLabel::room(const Theme& theme, float width) const {
    return empty() ? 0 : std::floor(std::min(width * 0.36F, 12 * theme.em));
}

Widths SideLabel::beside(const Theme& theme, const Widths& control) const {
    if (empty()) return control;
    const auto whole = [](float part, float share) { return std::ceil(part / share); };
    const float of_label = whole(std::min(text_.width() + theme.gap, 12 * theme.em), 0.36F);
    return Widths::filling(whole(control.min, 0.64F), std::max(whole(control.natural, 0.64F), of_label));
}

void SideLabel::draw(const Theme& theme, const Rect& box, float midline, ImU32 color) {
    draw_in(theme, {box.x, box.y, room(theme, box.width) - theme.label_gap, 2 * midline}, color);
}

void SideLabel::draw_in(const Theme& theme, const Rect& rect, ImU32 color) {
    if (text_.width() <= rect.width) return text_.draw(theme, rect, color);
    // The labels of one grid often start alike.
    squeezed_.set(theme, line_, {.scale = theme.small_text}, Ellipsis::middle);
    squeezed_.draw(theme, rect, color);
}

void Field::update(Node& node) {
    const Theme& theme = node.theme();
    if (node.has_label_beside() && !side_label_) side_label_ = std::make_unique<SideLabel>();
    if (side_label_) side_label_->set(theme, node.text("label"));
    label_.set(theme, has_label_above() && !side_label_ ? node.text("label") : "", label_style(theme));
    is_read_only_ = node.check_read_only();
    is_disabled_ = node.boolean("disabled");
    has_action_ = acts_after_edit() && node.is_given("action");
    update_control(node);

    std::vector<FailedCheck> shown;
    is_touched_ = node.state("touched").boolean();
    // An empty form does not start with complaints, but text that came with a fault says so.
    const bool has_given_text = !is_users_ && !node.value("value").string().empty();
    if ((is_touched_ || has_given_text) && !is_unfinished()) {
        shown.assign(node.failed_checks().begin(), node.failed_checks().end());
        if (auto own = own_check(node)) shown.push_back(std::move(*own));
    }
    severity_ = shown.empty() ? Severity::info : std::ranges::min(shown, {}, &FailedCheck::severity).severity;
    messages_.set(theme, messages_of(shown), {.scale = theme.small_text});
}

/// Messages do not affect the width, so that typing does not move the neighbours sideways.
Widths Field::widths(Node& node) {
    const Widths own = control_widths(node);
    if (side_label_) return side_label_->beside(node.theme(), own);
    return {std::max(own.min, label_.min_width()), std::max(own.natural, label_.natural_width()), own.fills};
}

Heights Field::heights(Node& node, float width) {
    const Theme& theme = node.theme();
    control_left_ = side_label_ ? side_label_->room(theme, width) : 0;
    // Where the control would be too narrow to read, its label goes above it after all.
    const bool is_stacked = control_left_ > 0 && width - control_left_ < 0.9F * control_widths(node).min;
    if (is_stacked) control_left_ = 0;
    const Heights own = control_heights(node, width - control_left_);
    control_height_ = own.natural;
    control_top_ = label_.empty() ? 0 : label_.height(width) + theme.label_gap;
    if (is_stacked) control_top_ = std::round(1.4F * theme.em);
    // The rows of a property grid are of one height.
    const float spare = side_label_ ? std::max(0.0F, theme.control_height - own.natural) : 0;
    control_top_ += std::floor(spare / 2);
    label_midline_ = control_top_ + (own.midline < 0 ? std::min(own.natural, 1.4F * theme.em) / 2 : own.midline);
    const float below =
        messages_.empty() ? std::ceil(spare / 2) : theme.label_gap + messages_.height(width - control_left_);
    return {control_top_ + own.natural + below, 0, own.midline < 0 ? own.midline : label_midline_};
}

void Field::draw(Node& node) {
    const Theme& theme = node.theme();
    const Rect box = node.box();
    const ImU32 ink = is_disabled_ ? theme.muted : node.ink();
    if (!label_.empty()) label_.draw(theme, box.min(), box.width, ink);
    if (side_label_ && control_left_ > 0) side_label_->draw(theme, box, label_midline_, ink);
    if (side_label_ && control_left_ == 0) side_label_->draw_in(theme, {box.x, box.y, box.width, control_top_}, ink);
    const Rect rect{box.x + control_left_, box.y + control_top_, box.width - control_left_, control_height_};
    const bool is_off = is_disabled_ || (is_read_only_ && is_disabled_if_read_only());
    if (has_owed_action_ && !node.owes_action()) is_being_edited_ = has_owed_action_ = false;
    if (has_action_ && !is_being_edited_) before_edit_ = node.value("value");
    const ImGuiID active_before = has_action_ ? *detail::watch_focus().active : 0;
    if (is_off) ImGui::BeginDisabled();
    draw_control(node, rect);
    if (is_off) ImGui::EndDisabled();
    is_users_ = is_users_ || node.has_written();
    if (has_action_) {
        const ImGuiID active = *detail::watch_focus().active;
        follow_edit(node, active != active_before && active == detail::active_item());
    }
    if (messages_.empty()) return;
    const ImU32 color = severity_ == Severity::error     ? theme.error
                        : severity_ == Severity::warning ? theme.warning
                                                         : theme.muted;
    messages_.draw(theme, {rect.x, rect.max().y + theme.label_gap}, rect.width, color);
}

/// It waits for the frame after the last write, which shows whether the value has changed at all.
void Field::follow_edit(Node& node, bool is_held) {
    is_being_edited_ = is_being_edited_ || node.has_written();
    if (!is_being_edited_) return;
    const bool has_changed = node.value("value") != before_edit_;
    is_being_edited_ = is_held || node.has_written();
    node.set_owes_action(is_being_edited_ && (has_changed || node.has_written()));
    has_owed_action_ = node.owes_action();
    if (!is_being_edited_ && has_changed) node.trigger();
}

void Field::finish_edit(Node& node) {
    if (has_action_) node.trigger();
}

Rect Field::control(ImVec2 size, std::size_t /*part*/) const {
    return {control_left_, control_top_, size.x - control_left_, control_height_};
}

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
    bool has_changed = false;
    {
        const SkinnedField skinned(theme, rect);
        has_changed = text.edit(0, rect, flags, lines);
    }
    if (ImGui::IsItemActive()) outline(rect, theme.accent, theme.control_rounding, theme.hairline);
    if (text.text().empty() && !hint.empty()) {
        const float room = std::max(1.0F, rect.width - 2 * theme.control_padding);
        draw_clipped(theme, hint, rect, lines == FieldText::Lines::many ? room : hint.natural_width(), theme.muted);
    }
    return has_changed;
}

}  // namespace ima2ui
