#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/widgets/widgets.hpp"

namespace ima2ui::openui {
namespace {

std::string_view symbol_of(Tone tone) {
    switch (tone) {
        case Tone::success: return "checkCircle";
        case Tone::warning: return "warning";
        case Tone::error: return "error";
        default: return "info";
    }
}

void set_notice(Caption& caption, Node& node) {
    const Theme& theme = node.theme();
    caption.set_title(node, node.text("title"), strong_text(theme));
    caption.set_detail(node, node.text("description"), TextStyle{.scale = theme.small_text, .markdown = true});
}

class Callout : public Widget {
public:
    void update(Node& node) override {
        if (std::exchange(has_expired_, false)) node.write("visible", false);
        const Value& visible = node.value("visible");
        times_out_ = node.is_bound("visible");
        is_visible_ = visible == true || visible == "true" || (!times_out_ && visible.is_nothing());
        if (!is_visible_) shown_since_.reset();
        tone_ = node.value("variant").is_nothing() ? Tone::info : tone_of(node.value("variant"));
        icon_.set_name(symbol_of(tone_));
        set_notice(caption_, node);
    }

    Widths widths(Node& node) override {
        if (!is_visible_) return {.is_absent = true};
        const Widths own = widened(caption_.widths(node.theme()), beside(node.theme()));
        return Widths::filling(own.min, own.natural);
    }

    Heights heights(Node& node, float width) override {
        if (!is_visible_) return {};
        const Theme& theme = node.theme();
        return {std::max(ems(theme, 1), caption_.heights(width - beside(theme)).natural) + 2 * padding(theme)};
    }

    void draw(Node& node) override {
        if (!is_visible_) return;
        if (times_out_) keep_time(node);
        const Theme& theme = node.theme();
        const ImU32 color = color_of(theme, tone_);
        // The amber that can be read on a light ground is too brown for a tint.
        const ImU32 tint = tone_ == Tone::warning ? IM_COL32(245, 175, 40, 255) : color;
        if (!is_dark(theme)) fill(node.box(), theme.card, theme.card_rounding);
        fill(node.box(), with_alpha(tint, 0.11F), theme.card_rounding);
        outline(node.box(), with_alpha(tint, 0.35F), theme.card_rounding, theme.hairline);
        Rect rest = inset(node.box(), padding(theme), padding(theme));
        const Rect mark = take_left(rest, indent(theme));
        draw_centered(icon_, {mark.x, mark.y, ems(theme, 1.1F), ems(theme, 1)}, ems(theme, 1.1F), color);
        caption_.draw(node, rest, node.ink(), mix(theme.muted, theme.text, 0.45F));
    }

    bool takes_input() const override { return caption_.has_links(); }

private:
    static float padding(const Theme& theme) { return ems(theme, 0.7F); }
    static float indent(const Theme& theme) { return ems(theme, 1.65F); }
    static float beside(const Theme& theme) { return 2 * padding(theme) + indent(theme); }

    /// From when the user can first see it.
    void keep_time(Node& node) {
        constexpr double seconds = 3;
        if (!shown_since_) shown_since_ = ImGui::GetTime();
        if (ImGui::GetTime() - *shown_since_ < seconds) return;
        // A write from `update` does not count as the user's.
        has_expired_ = true;
        node.invalidate();
        shown_since_.reset();
    }

    Caption caption_;
    IconShape icon_;
    Tone tone_ = Tone::info;
    bool has_expired_ = false;
    bool is_visible_ = true;
    bool times_out_ = false;
    std::optional<double> shown_since_;
};

class TextCallout : public Widget {
public:
    void update(Node& node) override {
        tone_ = tone_of(node.value("variant"));
        set_notice(caption_, node);
    }

    Widths widths(Node& node) override { return widened(caption_.widths(node.theme()), indent(node.theme())); }

    Heights heights(Node& node, float width) override {
        return {caption_.heights(width - indent(node.theme())).natural + 2 * padding(node.theme())};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        Rect rest = node.box();
        const Rect margin = take_left(rest, indent(theme));
        fill({margin.x, margin.y, 3 * theme.hairline, margin.height}, color_of(theme, tone_), theme.control_rounding);
        caption_.draw(node, inset(rest, 0, padding(theme)), node.ink());
    }

    bool takes_input() const override { return caption_.has_links(); }

private:
    static float indent(const Theme& theme) { return ems(theme, 0.85F); }
    static float padding(const Theme& theme) { return ems(theme, 0.15F); }

    Caption caption_;
    Tone tone_ = Tone::neutral;
};

}  // namespace

void bind_callouts(Catalog& catalog) {
    catalog.bind("Callout", widget<Callout>());
    catalog.bind("TextCallout", widget<TextCallout>());
}

}  // namespace ima2ui::openui
