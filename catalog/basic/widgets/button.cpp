#include <ima2ui/field.hpp>

#include <algorithm>
#include <cmath>

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/paint.hpp"

namespace ima2ui::basic {
namespace {

class Button : public Widget {
public:
    void update(Node& node) override {
        const Value& variant = node.value("variant");
        emphasis_ = variant == "primary"      ? Emphasis::primary
                    : variant == "borderless" ? Emphasis::borderless
                                              : Emphasis::standard;
        is_disabled_ = node.blocks_actions() || node.boolean("disabled");
        reasons_.set(node.theme(), messages_of(node.failed_checks()));
        node.children("child").set_flex({.justify = Justify::center, .align = Align::center});
    }

    Widths widths(Node& node) override {
        const Theme& theme = node.theme();
        const Widths face = node.children("child").widths();
        holds_controls_ = node.children("child").has_controls();
        // An icon or a single letter gets a square.
        const bool is_narrow = face.natural <= theme.control_height &&
                               face.natural <= node.children("child").heights(face.natural).natural;
        padding_ = is_narrow ? std::ceil(std::max(theme.label_gap, (theme.control_height - face.natural) / 2))
                             : std::round(theme.control_padding * (emphasis_ == Emphasis::borderless ? 1 : 1.4F));
        const float unbroken = std::max(face.min, std::min(face.natural, ems(theme, 10)));
        return {unbroken + 2 * padding_, face.natural + 2 * padding_, face.fills};
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float face = node.children("child").heights(width - 2 * padding(width)).natural;
        if (face <= theme.control_height) return {theme.control_height, 0, theme.control_height / 2};
        return {face + 2 * std::ceil((theme.control_height - theme.em) / 2)};
    }

    void arrange(Node& node, ImVec2 size) override {
        node.children("child").place({padding(size.x), 0, size.x - 2 * padding(size.x), size.y});
    }

    void draw(Node& node) override {
        const Rect box = node.box();
        if (!is_disabled_) {
            const Press state = press(0, box, holds_controls_ ? Overlap::allowed : Overlap::blocked);
            node.show_destination();
            if (state.pressed) node.trigger();
            return paint(node, state);
        }
        const ImGuiStyle& style = ImGui::GetStyle();
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, style.Alpha * style.DisabledAlpha);
        paint(node, {.disabled = true});
        ImGui::PopStyleVar();
        if (is_pointed_at(box)) show_tooltip(node.theme(), reasons_);
    }

    bool is_still() const override { return true; }
    bool takes_input() const override { return true; }

    /// The padding is the one part that is sure to be the button's own.
    Rect control(ImVec2 size, std::size_t /*part*/) const override {
        return {0, 0, holds_controls_ ? padding(size.x) : size.x, size.y};
    }

private:
    float padding(float width) const { return std::min(padding_, std::floor(width / 2.5F)); }

    void paint(Node& node, const Press& state) const {
        node.children("child").draw_as_label(paint_button(node.theme(), node.box(), emphasis_, state));
    }

    Emphasis emphasis_ = Emphasis::standard;
    bool is_disabled_ = false;
    bool holds_controls_ = false;
    float padding_ = 0;
    TextBlock reasons_;
};

}  // namespace

WidgetFactory button_widget() { return widget<Button>(); }

}  // namespace ima2ui::basic
