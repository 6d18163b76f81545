#include "catalog/openui/views/sources.hpp"

#include "protocol/base/web_address.hpp"
#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::openui {

Value sources_for(Node& node, std::string_view text) {
    const auto cites = [](char c, char next) { return c == '[' && detail::is_digit(next); };
    if (std::ranges::adjacent_find(text, cites) == text.end()) return {};
    for (auto card = node.ancestor("Card"); card; card = card->ancestor("Card")) {
        if (Value sources = card->value("sources"); sources.is_array() && sources.size() > 0) return sources;
    }
    return {};
}

void SourceList::set(Node& card) {
    const Theme& theme = card.theme();
    const Value sources = card.value("sources");
    const std::size_t count = count_shown(card, "sources", sources.is_array() ? sources.size() : 0);
    std::size_t arrived = 0;
    for (std::size_t i = 0; i < count; ++i) arrived += sources[i].is_nothing() ? 0U : 1U;
    rows_.resize(arrived);
    if (rows_.empty()) return;
    title_.set(theme, theme.words->sources, label_style(theme));
    for (std::size_t i = 0, shown = 0; i < count; ++i) {
        const Value& source = sources[i];
        if (source.is_nothing()) continue;
        Row& row = rows_[shown++];
        const Value& url = source["url"];
        const Value& title = !source.is_object() ? source : source["title"].is_nothing() ? url : source["title"];
        row.number.set(theme, "[" + std::to_string(i + 1) + "]", small_text(theme));
        row.caption.set_title(card, card.as_text(title, "sources"), small_text(theme));
        row.caption.set_detail(card, card.as_text(source["sourceName"], "sources"));
        row.address = detail::web_host(url.string()).empty() ? Value() : url;
    }
}

Widths SourceList::widths(const Theme& theme) const {
    Widths own;
    for (const Row& row : rows_) own = stacked(own, widened(row.caption.widths(theme), indent(theme)));
    return own;
}

float SourceList::lay_out(const Theme& theme, float width) {
    if (rows_.empty()) return 0;
    title_rect_ = {0, ems(theme, 0.85F), width, title_.height() + theme.gap + theme.label_gap};
    float top = title_rect_.max().y;
    for (Row& row : rows_) {
        const float text = std::max(row.number.height(), row.caption.heights(width - indent(theme)).natural);
        row.rect = {0, top, width, text + 2 * theme.label_gap};
        top = row.rect.max().y;
    }
    return top - theme.label_gap;
}

void SourceList::draw(Node& card, ImVec2 origin) {
    if (rows_.empty()) return;
    const Theme& theme = card.theme();
    if (Rect head = moved(title_rect_, origin); is_worth_drawing(head)) {
        fill({head.x, head.y, head.width, theme.hairline}, theme.border);
        take_top(head, theme.gap);
        title_.draw(theme, take_top(head, title_.height()), muted_ink(card));
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        const Rect rect = moved(row.rect, origin);
        const bool is_link = row.address.is_defined();
        const Press state = is_link ? press(static_cast<int>(i), rect) : Press();
        if (is_link && detail::wants_tooltip()) show_address(row.address.string());
        if (state.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (state.pressed) card.open_url(row.address.string());
        if (!is_worth_drawing(rect)) continue;
        paint_hover(theme, inset(rect, -theme.label_gap), state);
        Rect rest = inset(rect, 0, theme.label_gap);
        Rect number = take_left(rest, indent(theme));
        row.number.draw(theme, take_top(number, row.number.height()), muted_ink(card));
        row.caption.draw(card, rest, is_link ? theme.link : card.ink());
    }
}

}  // namespace ima2ui::openui
