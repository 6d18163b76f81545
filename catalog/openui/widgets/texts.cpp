// Headings, text and key figures.

#include <array>

#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/values.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::openui {
namespace {

/// A Caption by itself.
class Captioned : public Widget {
public:
    Widths widths(Node& node) override {
        return caption_.empty() ? Widths{.is_absent = true} : caption_.widths(node.theme());
    }
    Heights heights(Node& /*node*/, float width) override { return caption_.heights(width); }
    void draw(Node& node) override { caption_.draw(node, node.box(), node.ink()); }
    bool takes_input() const override { return caption_.has_links(); }

protected:
    /// Both follow the alignment of their Stack.
    void set(Node& node, std::string_view title, TextStyle title_style, std::string_view detail = {},
             TextStyle detail_style = {}) {
        title_style.align = detail_style.align = text_align(node);
        caption_.set_title(node, node.text(title), title_style);
        caption_.set_detail(node, node.text(detail), detail_style);
    }

    Caption caption_;
};

class CardHeader : public Captioned {
    void update(Node& node) override {
        set(node, "title", {.scale = 1.25F, .bold = true}, "subtitle",
            {.scale = node.theme().small_text, .markdown = true});
    }
};

class InlineHeader : public Captioned {
    void update(Node& node) override {
        set(node, "heading", {.bold = true}, "description", {.scale = node.theme().small_text, .markdown = true});
    }
};

class Label : public Captioned {
    void update(Node& node) override { set(node, "text", label_style(node.theme())); }
};

class TextContent : public Captioned {
    void update(Node& node) override {
        const Value& size = node.value("size");
        const float scale = pick(size,
                                 {{"small", node.theme().small_text},
                                  {"small-heavy", node.theme().small_text},
                                  {"large", 1.15F},
                                  {"large-heavy", 1.3F}},
                                 1);
        set(node, "text", {.scale = scale, .bold = size.string().ends_with("-heavy"), .markdown = true});
    }
};

class MarkDownRenderer : public Captioned {
    void update(Node& node) override {
        ground_ = Ground(node.value("variant"), Ground::Kind::clear);
        set(node, "textMarkdown", {.markdown = true});
    }

    Widths widths(Node& node) override { return ground_.around(node.theme(), caption_.widths(node.theme())); }

    Heights heights(Node& node, float width) override {
        const float sides = 2 * ground_.padding(node.theme(), width);
        return {caption_.heights(width - sides).natural + sides};
    }

    void draw(Node& node) override {
        ground_.paint(node.theme(), node.box());
        caption_.draw(node, ground_.inside(node.theme(), node.box()), node.ink());
    }

    Ground ground_;
};

class Text : public Captioned {
public:
    enum class Weight : std::uint8_t { regular, bold };
    explicit Text(Weight weight) : is_bold_(weight == Weight::bold) {}

private:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const float scale = pick(node.value("size"), {{"xs", theme.small_text}, {"md", 1.15F}, {"lg", 1.4F}}, 1);
        is_number_ = node.value("variant") == "number";
        set(node, "value", {.scale = scale, .bold = is_bold_, .markdown = !is_number_}, "subtext",
            {.scale = theme.small_text, .markdown = node.value("subtextVariant") == "text"});
        const std::string_view change = node.value("subtextVariant") == "metric" ? node.text("subtext").string() : "";
        subtext_color_.reset();
        if (change.starts_with('+')) subtext_color_ = color_of(theme, Tone::success);
        if (change.starts_with('-') || change.starts_with("\xE2\x88\x92")) subtext_color_ = theme.error;
    }

    /// A number is not broken while its row can wrap instead.
    Widths widths(Node& node) override {
        Widths own = Captioned::widths(node);
        if (is_number_) own.min = std::max(own.min, std::min(own.natural, ems(node.theme(), 10)));
        return own;
    }

    void draw(Node& node) override { caption_.draw(node, node.box(), node.ink(), subtext_color_); }

    bool is_bold_;
    bool is_number_ = false;
    std::optional<ImU32> subtext_color_;
};

/// A figure, the one that it replaces, its trend and a subtext, in as many lines as they need.
class Metric : public Widget {
public:
    enum class Subtext : std::uint8_t { beside, below };
    explicit Metric(Subtext place) : has_subtext_below_(place == Subtext::below) {}

    void update(Node& node) override {
        const Theme& theme = node.theme();
        const Value& change = node.value("trend");
        const std::optional<double> percent = detail::to_number(change["value"]);
        falls_ = change["direction"].is_string() ? change["direction"] == "down" : percent < 0;
        arrow_.set(!percent ? "" : falls_ ? "trendingDown" : "trendingUp");
        pieces_[figure].text.set(theme, node.value("value"), {.scale = 1.35F, .bold = true});
        pieces_[previous].text.set(theme, node.value("previousValue"), small_text(theme));
        pieces_[trend].text.set(theme, percent ? (falls_ ? "-" : "+") + amount_text(std::abs(*percent)) + "%" : "",
                                label_style(theme));
        pieces_[subtext].text.set(theme, node.value("subtext"), small_text(theme));
    }

    Widths widths(Node& node) override {
        float in_line = 0;
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            const float own = width_of(node.theme(), i);
            if (own == 0) continue;
            in_line = is_below(i) ? std::max(in_line, own) : in_line + (in_line > 0 ? gap(node.theme()) : 0) + own;
        }
        return {std::min(width_of(node.theme(), figure), ems(node.theme(), 12)), in_line};
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float first_line = pieces_[figure].text.height();
        ImVec2 next;
        float bottom = first_line;
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            const float own = std::min(width, width_of(theme, i));
            if (pieces_[i].text.empty()) continue;
            const float height = pieces_[i].text.height();
            if (next.x > 0 && (is_below(i) || next.x + own > width)) next = {0, bottom + ems(theme, 0.1F)};
            // Small text stands on the figure's baseline.
            const float drop = next.y == 0 ? std::round((first_line - height) * 0.8F) : 0;
            pieces_[i].rect = {next.x, next.y + drop, own, height};
            next.x += own + gap(theme);
            bottom = std::max(bottom, pieces_[i].rect.max().y);
        }
        return {bottom, 0, first_line / 2};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const auto rect = [&](std::size_t i) { return moved(pieces_[i].rect, node.box().min()); };
        pieces_[figure].text.draw(theme, rect(figure), node.ink());
        pieces_[subtext].text.draw(theme, rect(subtext), muted_ink(node));
        if (const Rect struck = rect(previous); !pieces_[previous].text.empty()) {
            pieces_[previous].text.draw(theme, struck, muted_ink(node));
            fill({struck.x, std::round(struck.center().y), struck.width, theme.hairline}, muted_ink(node));
        }
        const ImU32 color = color_of(theme, falls_ ? Tone::error : Tone::success);
        Rect change = rect(trend);
        arrow_.draw(change, arrow_size(theme), color);
        pieces_[trend].text.draw(theme, change, color);
    }

private:
    enum : std::uint8_t { figure, previous, trend, subtext };
    struct Piece {
        Line text;
        Rect rect;
    };

    static float gap(const Theme& theme) { return ems(theme, 0.4F); }
    static float arrow_size(const Theme& theme) { return ems(theme, 0.82F); }
    bool is_below(std::size_t piece) const { return piece == subtext && has_subtext_below_; }
    float width_of(const Theme& theme, std::size_t piece) const {
        return pieces_[piece].text.width() + (piece == trend ? arrow_.room(arrow_size(theme)) : 0);
    }

    bool has_subtext_below_;
    std::array<Piece, 4> pieces_;
    Symbol arrow_;
    bool falls_ = false;
};

}  // namespace

void bind_texts(Catalog& catalog) {
    catalog.bind("CardHeader", widget<CardHeader>());
    catalog.bind("InlineHeader", widget<InlineHeader>());
    catalog.bind("Label", widget<Label>());
    catalog.bind("TextContent", widget<TextContent>());
    catalog.bind("MarkDownRenderer", widget<MarkDownRenderer>());
    catalog.bind("Text", widget_with<Text>(Text::Weight::regular));
    catalog.bind("BoldText", widget_with<Text>(Text::Weight::bold));
    catalog.bind("MetricIndicatorInline", widget_with<Metric>(Metric::Subtext::beside));
    catalog.bind("MetricIndicatorWithStrikethrough", widget_with<Metric>(Metric::Subtext::below));
}

}  // namespace ima2ui::openui
