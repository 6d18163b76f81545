// ProgressBar and Badge.

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/badge.hpp"
#include "catalog/views/data/values.hpp"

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
        label_.set(theme, node.value("label"), label_style(theme));
        readout_.set(theme, node.value("text").is_defined() ? node.value("text") : percent, small_text(theme));
        tone_ = tone_named(node.value("tone").string());
    }

    /// The readout does not affect the width, or each new value would lay the surface out again.
    Widths widths(Node& node) override {
        const float em = node.theme().em;
        return Widths::filling(std::round(5 * em), std::max(std::round(10 * em), label_.width() + std::round(4 * em)));
    }

    Heights heights(Node& node, float /*width*/) override {
        const float line = label_.height();
        if (label_.empty()) return {line, 0, line / 2};
        return {line + node.theme().label_gap + thickness(node.theme())};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        Rect rest = node.box();
        rest.height = label_.height();
        if (!label_.empty()) {
            draw_pair(theme, rest, label_, node.ink(), readout_);
            return draw_bar(theme, {rest.x, rest.max().y + theme.label_gap, rest.width, thickness(theme)});
        }
        if (!readout_.empty()) {
            const float room = std::min(std::max(readout_.width(), 2.2F * theme.em), rest.width / 2);
            readout_.draw(theme, take_right(rest, std::ceil(room), theme.label_gap), theme.muted, 1);
        }
        draw_bar(theme, {rest.x, std::round(rest.center().y - thickness(theme) / 2), rest.width, thickness(theme)});
    }

private:
    static float thickness(const Theme& theme) { return 2 * ems(theme, 0.2F); }

    void draw_bar(const Theme& theme, const Rect& track) const {
        fill(track, with_alpha(theme.text, 0.12F), theme.control_rounding);
        const auto phase = static_cast<float>(std::fmod(ImGui::GetTime() / 1.4 + 0.5, 1.0)) * 1.3F;
        const float from = fraction_ ? 0 : std::max(0.0F, phase - 0.3F);
        const float to = fraction_ ? static_cast<float>(*fraction_) : std::min(1.0F, phase);
        if (to <= from) return;
        const float width = std::max((to - from) * track.width, fraction_ ? track.height : 0);
        fill({track.x + from * track.width, track.y, width, track.height},
             tone_ == Tone::info ? theme.accent : color_of(theme, tone_), theme.control_rounding);
    }

    /// None while it is not known how far the work has come.
    std::optional<double> fraction_;
    Line label_;
    Line readout_;
    Tone tone_ = Tone::info;
};

class Badge : public Widget {
public:
    void update(Node& node) override {
        const Tone tone = tone_named(node.value("tone").string());
        if (view_.set(node.theme(), node.value("text"), tone, node.value("icon").string())) return;
        node.report(Severity::warning, "icon", {Code::validation_failed, "'icon' is not the name of an Icon."});
    }

    Widths widths(Node& node) override { return view_.widths(node.theme()); }
    Heights heights(Node& node, float /*width*/) override { return view_.heights(node.theme()); }
    void draw(Node& node) override { view_.draw(node.theme(), node.box()); }

private:
    BadgeView view_;
};

}  // namespace

WidgetFactory progress_bar_widget() { return widget<ProgressBar>(); }
WidgetFactory badge_widget() { return widget<Badge>(); }

}  // namespace ima2ui::tools
