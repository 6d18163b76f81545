// ProgressBar and Badge.

#include <ima2ui/field.hpp>

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/badge.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/linked_text.hpp"

namespace ima2ui::tools {
namespace {

class ProgressBar : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const double max = node.number("max", 1);
        const double value = node.number("value", std::nan(""));
        fraction_.reset();
        if (std::isfinite(value)) fraction_ = max > 0 ? std::clamp(value / max, 0.0, 1.0) : 0;
        // Rounded down, since 100% must mean done.
        const Value percent = fraction_ ? Value(number_text(std::floor(*fraction_ * 100 + 1e-9)) + "%") : Value();
        const bool is_beside = node.has_label_beside();
        label_.set(theme, is_beside ? Value() : node.value("label"), label_style(theme));
        side_label_.set(theme, is_beside ? node.text("label") : "");
        has_text_ = node.value("text").is_defined();
        readout_.set(theme, has_text_ ? node.value("text") : percent, small_text(theme));
        const Tint tint = tint_in(node);
        color_ = node.is_given("tone") ? color_of(theme, tint) : theme.plot_bar;
    }

    /// The readout does not affect the width, or each new value would lay the surface out again.
    Widths widths(Node& node) override {
        const float em = node.theme().em;
        return side_label_.beside(
            node.theme(),
            Widths::filling(std::round(5 * em), std::max(std::round(10 * em), label_.width() + std::round(4 * em))));
    }

    Heights heights(Node& node, float /*width*/) override {
        const Theme& theme = node.theme();
        if (!label_.empty()) return {label_.height() + theme.label_gap + thickness(theme)};
        const float line = std::max(side_label_.empty() ? label_.height() : ems(theme, 1.3F), thickness(theme));
        return {line, 0, line / 2};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        Rect rest = node.box();
        rest.height = heights(node, rest.width).natural;
        side_label_.draw(theme, rest, rest.height / 2, node.ink());
        take_left(rest, side_label_.room(theme, rest.width));
        const bool is_inside = has_imgui_shapes(theme);
        if (!label_.empty()) {
            const Rect heading = take_top(rest, label_.height());
            take_top(rest, theme.label_gap);
            is_inside ? label_.draw(theme, heading, node.ink())
                      : draw_pair(theme, heading, label_, node.ink(), readout_);
        } else if (!readout_.empty() && !is_inside) {
            // The same for all the bars of a column, as far as may be, or they could not be compared.
            const float usual = std::clamp(rest.width * 0.3F, 2.8F * theme.em, (has_text_ ? 6 : 2.8F) * theme.em);
            const float room = std::min(std::max(readout_.width(), usual), rest.width * 0.6F);
            readout_.draw(theme, take_right(rest, std::ceil(room), theme.label_gap), theme.muted, 1);
        }
        const Rect track{rest.x, std::round(rest.center().y - thickness(theme) / 2), rest.width, thickness(theme)};
        const float end = draw_bar(theme, track);
        if (!is_inside) return;
        // As ImGui has it: after the bar, for as long as there is room.
        const float width = std::min(readout_.width(), track.width);
        const float left = std::max(track.x, std::min(end + theme.gap, track.max().x - theme.label_gap - width));
        const bool is_on_bright = left + width / 2 < end && brightness(color_) > 0.55F;
        readout_.draw(theme, {left, track.y, width, track.height}, is_on_bright ? IM_COL32_BLACK : theme.text);
    }

    bool is_still() const override { return fraction_.has_value(); }

private:
    static float thickness(const Theme& theme) {
        return has_imgui_shapes(theme) ? theme.control_height : theme.bar_height;
    }

    /// Gives where it ends.
    float draw_bar(const Theme& theme, const Rect& track) const {
        if (!paint_part(theme, {.part = SkinPart::track, .rect = track})) {
            fill(track, has_imgui_shapes(theme) ? field_color({}) : with_alpha(theme.text, 0.12F),
                 theme.control_rounding);
            if (has_imgui_shapes(theme)) frame_border(theme, track);
        }
        const auto phase = static_cast<float>(std::fmod(ImGui::GetTime() / 1.4 + 0.5, 1.0)) * 1.3F;
        const float from = fraction_ ? 0 : std::max(0.0F, phase - 0.3F);
        const float to = fraction_ ? static_cast<float>(*fraction_) : std::min(1.0F, phase);
        if (to <= from) return track.x;
        const float least = fraction_ ? std::min({track.height, ems(theme, 0.4F), track.width}) : 0;
        const Rect bar{track.x + from * track.width, track.y, std::max((to - from) * track.width, least), track.height};
        if (!paint_part(theme, {.part = SkinPart::bar, .rect = bar, .color = color_}))
            fill(bar, color_, theme.control_rounding);
        return fraction_ ? bar.max().x : track.x;
    }

    /// None while it is not known how far the work has come.
    std::optional<double> fraction_;
    Line label_;
    SideLabel side_label_;
    Line readout_;
    bool has_text_ = false;
    ImU32 color_ = 0;
};

class Badge : public Widget {
public:
    void update(Node& node) override {
        align_ = text_align(node);
        if (view_.set(node.theme(), node.value("text"), tint_in(node), node.value("icon").string())) return;
        node.report(Severity::warning, "icon", {Code::validation_failed, "'icon' is not the name of an Icon."});
    }

    Widths widths(Node& node) override { return view_.widths(node.theme()); }
    Heights heights(Node& node, float /*width*/) override { return view_.heights(node.theme()); }
    void draw(Node& node) override { view_.draw(node.theme(), node.box(), align_); }
    bool is_still() const override { return true; }

private:
    BadgeView view_;
    float align_ = 0;
};

}  // namespace

WidgetFactory progress_bar_widget() { return widget<ProgressBar>(); }
WidgetFactory badge_widget() { return widget<Badge>(); }

}  // namespace ima2ui::tools
