#include "catalog/openui/views/section_list.hpp"

namespace ima2ui::openui {

void SectionList::set(Node& node, const Look& look) {
    look_ = look;
    sections_.resize(count_shown(node, slot_, node.children(slot_).size()));
    for (std::size_t i = 0; i < size(); ++i) {
        // Through `only`, so that `Widget::reveal` is told which section is wanted even while all are closed.
        sections_[i].title.set(node.theme(), content(node, i).node(0).text("trigger"), look.heading);
        sections_[i].is_open = false;
    }
}

Widths SectionList::widths(Node& node) const {
    const Theme& theme = node.theme();
    Widths own;
    for (std::size_t i = 0; i < size(); ++i) {
        const TextBlock& title = sections_[i].title;
        own = stacked(own, widened({title.min_width(), title.natural_width()}, chevron_room(theme)));
        if (is_open(i)) own = stacked(own, content(node, i).widths());
    }
    own = look_.ground.around(theme, own);
    return Widths::filling(own.min, own.natural);
}

Heights SectionList::heights(Node& node, float width) {
    const Theme& theme = node.theme();
    const float padding = look_.ground.padding(theme, width);
    const float inner = width - 2 * padding;
    height_ = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        Section& section = sections_[i];
        const float title = section.title.height(std::max(0.0F, inner - chevron_room(theme)));
        section.heading = {0, height_, width, title + 2 * theme.gap};
        height_ = section.heading.max().y;
        if (!section.is_open) continue;
        section.content = {padding, height_, inner, content(node, i).heights(inner).natural};
        height_ += section.content.height + (padding > 0 || i + 1 == size() ? padding : theme.card_padding);
    }
    return {height_};
}

void SectionList::arrange(Node& node) const {
    for (std::size_t i = 0; i < size(); ++i) {
        if (is_open(i)) content(node, i).place(sections_[i].content);
    }
}

std::optional<std::size_t> SectionList::draw(Node& node) {
    if (sections_.empty()) return {};
    look_.ground.paint(node.theme(), {node.box().x, node.box().y, node.box().width, height_});
    std::optional<std::size_t> pressed;
    for (std::size_t i = 0; i < size(); ++i) {
        if (draw_heading(node, i)) pressed = i;
        if (is_open(i)) content(node, i).draw();
    }
    return pressed;
}

bool SectionList::draw_heading(Node& node, std::size_t index) {
    const Theme& theme = node.theme();
    const Rect rect = moved(sections_[index].heading, node.box().min());
    const Press state = look_.folds ? press(static_cast<int>(index), rect) : Press();
    if (!is_worth_drawing(rect)) return state.pressed;
    const float padding = look_.ground.padding(theme, rect.width);
    if (index > 0)
        fill(inset({rect.x, rect.y, rect.width, theme.hairline}, padding > 0 ? theme.hairline : 0), theme.border);
    paint_hover(theme, inset(rect, padding > 0 ? theme.label_gap : -theme.label_gap, theme.label_gap), state);
    Rect rest = inset(rect, padding, theme.gap);
    const Rect mark = take_right(rest, chevron_room(theme));
    if (look_.folds) {
        paint_chevron(theme, {mark.max().x - theme.em * 0.35F, mark.center().y},
                      is_open(index) ? ImGuiDir_Up : ImGuiDir_Down, state.hovered ? theme.text : theme.muted);
    }
    sections_[index].title.draw(theme, rest.min(), std::max(0.0F, rest.width), node.ink());
    return state.pressed;
}

}  // namespace ima2ui::openui
