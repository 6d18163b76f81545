#include "renderer/tree/placeholders.hpp"

#include <ima2ui/controls.hpp>
#include <ima2ui/text.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/json_writer.hpp"

namespace ima2ui::detail {
namespace {

class Placeholder : public Widget {
public:
    void update(Node& node) override {
        type_.set(node.theme(), abridged(node.type(), 40), {.scale = node.theme().small_text});
    }

    Widths widths(Node& node) override {
        const Theme& theme = node.theme();
        if (type_.empty()) return {std::round(theme.em), std::round(5 * theme.em)};
        return {type_.natural_width() + 2 * theme.control_padding, type_.natural_width() + 2 * theme.control_padding};
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        if (type_.empty()) return {std::ceil(theme.em), 0, std::ceil(theme.em) / 2};
        return {type_.height(width - 2 * theme.control_padding) + 2 * theme.label_gap, 0,
                theme.label_gap + type_.midline()};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        Rect box = node.box();
        box.width = std::min(box.width, widths(node).natural);
        if (type_.empty()) {
            const float inset = std::round(theme.em * 0.15F);
            ImGui::GetWindowDrawList()->AddRectFilled({box.x, box.y + inset}, {box.max().x, box.y + theme.em - inset},
                                                      ImGui::GetColorU32(theme.well), theme.control_rounding);
            return;
        }
        outline(box, theme.border, theme.control_rounding, theme.hairline);
        type_.draw(theme, {box.x + theme.control_padding, box.y + theme.label_gap},
                   box.width - 2 * theme.control_padding, theme.muted);
    }

private:
    TextBlock type_;
};

class LabelledBox : public Widget {
public:
    explicit LabelledBox(const Instance& instance) : instance_(instance) {}

    void update(Node& node) override {
        constexpr std::size_t longest_value = 200;
        const Component& component = *instance_.component;
        std::string lines;
        for (std::size_t i = 0; i < component.props.size(); ++i) {
            const Value& value = instance_.resolved.props[i];
            if (component.props[i].is_structural || !value.is_defined() || lines.size() > 20 * longest_value) continue;
            std::string shown(value.string().substr(0, longest_value + 4));
            if (!value.is_string()) append_json(shown, value, longest_value + 4);
            if (!lines.empty()) lines += '\n';
            lines += abridged(component.props[i].name.string()) + ": " + abridged(shown, longest_value);
        }
        const Theme& theme = node.theme();
        type_.set(theme, abridged(node.type()), {.scale = theme.small_text, .bold = true});
        properties_.set(theme, lines, {.scale = theme.small_text});
    }

    Widths widths(Node& node) override {
        Widths result{type_.min_width(), std::max(type_.natural_width(), properties_.natural_width())};
        for (const Slot& slot : instance_.component->slots) {
            const Widths own = node.children(slot.name).widths();
            result = {std::max(result.min, own.min), std::max(result.natural, own.natural), result.fills || own.fills};
        }
        const float sides = 2 * node.theme().gap;
        return {std::max(result.min, std::min(result.natural, 8 * node.theme().em)) + sides, result.natural + sides,
                result.fills};
    }

    Heights heights(Node& node, float width) override { return {stack(node, width)}; }
    void arrange(Node& node, ImVec2 size) override { stack(node, size.x); }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const float inner = box.width - 2 * theme.gap;
        outline(box, theme.border, theme.control_rounding, theme.hairline);
        type_.draw(theme, {box.x + theme.gap, box.y + theme.gap}, inner, theme.link);
        properties_.draw(theme, {box.x + theme.gap, box.y + theme.gap + type_.height(inner) + theme.label_gap}, inner,
                         theme.muted);
        for (const Slot& slot : instance_.component->slots) node.children(slot.name).draw();
    }

private:
    /// Places the slots under the text, and returns the height of it all.
    float stack(Node& node, float width) {
        const Theme& theme = node.theme();
        const float inner = width - 2 * theme.gap;
        float y = theme.gap + type_.height(inner);
        if (!properties_.empty()) y += theme.label_gap + properties_.height(inner);
        for (const Slot& slot : instance_.component->slots) {
            Children children = node.children(slot.name);
            const float height = children.heights(inner).natural;
            children.place({theme.gap, y + theme.gap, inner, height});
            if (height > 0) y += theme.gap + height;
        }
        return y + theme.gap;
    }

    const Instance& instance_;
    TextBlock type_;
    TextBlock properties_;
};

}  // namespace

std::unique_ptr<Widget> make_placeholder() { return std::make_unique<Placeholder>(); }

std::unique_ptr<Widget> make_labelled_box(const Instance& instance) { return std::make_unique<LabelledBox>(instance); }

}  // namespace ima2ui::detail
