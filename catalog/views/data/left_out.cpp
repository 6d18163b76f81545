#include "catalog/views/data/left_out.hpp"

#include "catalog/views/data/values.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::views {

void LeftOut::add(Node& node, std::string_view property, std::size_t count, std::string_view reason) {
    if (count == 0) return;
    count_ += count;
    text_ = fill_in(node.theme().words->not_shown, {amount_text(static_cast<double>(count_))});
    // Without the count, or a list that grows would be reported anew for each item.
    node.report(
        Severity::warning, property,
        {Code::data_error, "Some of " + detail::quote(property) + " are not shown: " + std::string(reason) + "."});
}

std::size_t LeftOut::limit(Node& node, std::string_view property, std::size_t count, std::size_t most) {
    if (count > most) add(node, property, count - most, "there may be " + amount_text(static_cast<double>(most)));
    return std::min(count, most);
}

void LeftOut::draw(const Theme& theme, const Rect& box) {
    if (count_ == 0) return;
    line_.set(theme, text_, small_text(theme));
    const ImVec2 size = caption_size(theme, line_);
    const float margin = theme.label_gap;
    draw_caption(theme, line_,
                 {box.x + margin, box.max().y - margin - size.y, std::min(size.x, box.width - 2 * margin), size.y},
                 theme.warning);
}

ImVec2 caption_size(const Theme& theme, TextLine& text) {
    return {text.width() + 2 * ems(theme, 0.25F), text.height() + 2 * theme.hairline};
}

void draw_caption(const Theme& theme, TextLine& text, const Rect& rect, ImU32 color) {
    if (text.empty() || rect.width <= 0) return;
    fill(rect, with_alpha(theme.background, 0.82F), theme.control_rounding / 2);
    text.draw(theme, inset(rect, ems(theme, 0.25F)), color);
}

}  // namespace ima2ui::views
