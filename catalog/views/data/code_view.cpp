#include "catalog/views/data/code_view.hpp"

#include <algorithm>
#include <cfloat>

#include "catalog/views/picture_paint.hpp"
#include "protocol/base/characters.hpp"

namespace ima2ui::views {
namespace {

/// A longer line wraps, even where lines scroll sideways.
constexpr std::size_t most_columns_of_code = 400;
constexpr std::size_t tab_stop = 4;

ImU32 syntax_color(const Theme& theme, Syntax syntax) {
    switch (syntax) {
        case Syntax::keyword: return is_dark(theme) ? IM_COL32(199, 160, 255, 255) : IM_COL32(125, 58, 200, 255);
        case Syntax::call: return mix(theme.link, theme.text, 0.2F);
        case Syntax::string: return theme.success;
        case Syntax::number: return theme.warning;
        case Syntax::comment: return theme.muted;
        case Syntax::plain: break;
    }
    return theme.text;
}

bool is_blank_byte(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

/// Up to a blank, and short enough for any row.
std::string_view first_word(std::string_view text, std::size_t most_bytes) {
    std::size_t size = 1;
    while (size < text.size() && !is_blank_byte(text[size]) &&
           size < most_bytes + (detail::is_continuation_byte(text[size]) ? 3 : 0))
        ++size;
    return text.substr(0, size);
}

float width_of_ascii(const Theme& theme, std::string_view text) {
    ImFont* font = theme.fonts.mono != nullptr ? theme.fonts.mono : theme.font;
    return font
        ->CalcTextSizeA(std::max(1.0F, ems(theme, theme.small_text)), FLT_MAX, 0, text.data(),
                        text.data() + text.size())
        .x;
}

}  // namespace

void CodeView::set_lines(CodeLines code) {
    code_ = std::move(code);
    columns_ = last_number_ = 0;
    has_changes_ = false;
    numbers_.clear();
    for (const CodeLine& line : code_.lines) {
        const auto tabs = static_cast<std::size_t>(std::ranges::count(line.text, '\t'));
        columns_ = std::max(columns_, std::min(line.text.size() + tabs * (tab_stop - 1), most_columns_of_code));
        last_number_ = std::max(last_number_, line.number);
        has_changes_ = has_changes_ || line.change != LineChange::kept;
        if (line.change != LineChange::removed && !line.is_heading) numbers_.push_back(line.number);
    }
    std::ranges::sort(numbers_);
    cache_.invalidate();
}

void CodeView::set_look(const Theme& theme, CodeLook look) {
    look_ = std::move(look);
    style_ = {.scale = theme.small_text, .code = true};
    advance_ = std::max(1.0F, width_of_ascii(theme, "0"));
    row_height_ = std::ceil(ems(theme, theme.small_text) * 1.3F);
    header_height_ = theme.control_height;
    margin_ = ems(theme, 0.4F);
    const auto digits = static_cast<float>(std::to_string(last_number_).size());
    numbers_end_ = look_.has_numbers ? margin_ + std::ceil(digits * advance_) : 0;
    gutter_ = numbers_end_ + (has_changes_ ? std::ceil(2.5F * advance_) : ems(theme, 0.7F));
    title_.set(theme, look_.title, small_text(theme), Ellipsis::middle);
    plus_.set(theme, "+", style_);
    minus_.set(theme, "-", style_);
    cache_.invalidate();
}

RowList::Shape CodeView::shape() const {
    const float whole = gutter_ + std::ceil(static_cast<float>(columns_) * advance_) + 2 * margin_;
    return {code_.lines.size(), std::max(1.0F, row_height_), look_.has_numbers ? 0 : whole};
}

Widths CodeView::widths(const Theme& theme) const {
    const float whole = gutter_ + std::ceil(static_cast<float>(columns_) * advance_) + 2 * margin_ + theme.scrollbar;
    return Widths::filling(ems(theme, 8), std::clamp(whole, ems(theme, 8), ems(theme, 40)));
}

Heights CodeView::heights(const Theme& theme, float width) {
    const float bar = std::ceil(ImGui::GetStyle().ScrollbarSize);
    const float room = width - 2 * theme.hairline - (code_.lines.size() > look_.most_rows ? bar : 0);
    const float most = row_height_ * static_cast<float>(look_.most_rows);
    cache_.make_room(most, row_height_);
    float shown = 0;
    // What wraps may take as much again.
    for (std::size_t i = 0; i < std::min(code_.lines.size(), look_.most_rows) && shown < 2 * most; ++i)
        shown += height_of(theme, i, std::max(room, shape().row_width));
    shown = std::clamp(shown, row_height_, 2 * most);
    const float around = header_height_ + 2 * margin_ + (shape().row_width > room ? bar : 0);
    return {shown + around, std::max(0.0F, shown - 3 * row_height_)};
}

/// A line that goes on in the next row starts there a little further in than it did.
void CodeView::place_words(const Theme& theme, std::size_t index, float room, SetLine& line) const {
    const auto columns = static_cast<std::size_t>(std::max(1.0F, room / advance_));
    std::size_t count = 0;
    float x = 0;
    float hanging = 0;
    line.rows = 1;
    for (const Token& token : code_.tokens_of(index)) {
        for (std::string_view rest = token.text; !rest.empty();) {
            if (is_blank_byte(rest[0])) {
                const auto column = static_cast<std::size_t>(std::lround(x / advance_));
                x += advance_ * static_cast<float>(rest[0] == '\t' ? tab_stop - column % tab_stop : 1);
                rest.remove_prefix(1);
                continue;
            }
            const std::string_view text = first_word(rest, std::max<std::size_t>(1, columns * 2 / 3));
            rest.remove_prefix(text.size());
            if (count == 0) hanging = std::min(x + 2 * advance_, std::floor(room / 3));
            if (count == line.words.size()) line.words.emplace_back();
            Word& word = line.words[count++];
            word.text.set(theme, text, style_);
            // A block's width is rounded up, which would put the columns out of line.
            const float width =
                std::ranges::all_of(text, detail::is_ascii) ? width_of_ascii(theme, text) : word.text.natural_width();
            if (x + width > room && x > hanging) {
                x = hanging;
                line.rows += count > 1 ? 1 : 0;
            }
            word.x = std::exchange(x, x + width);
            word.y = row_height_ * static_cast<float>(line.rows - 1);
            word.color = syntax_color(theme, token.syntax);
        }
    }
    line.words.resize(count);
}

CodeView::SetLine& CodeView::line_at(const Theme& theme, std::size_t index, float width) {
    SetLine& line = cache_.at(index, [&](SetLine& fresh) {
        const CodeLine& given = code_.lines[index];
        const auto mark = given.change != LineChange::removed ? look_.marks.find(given.number) : look_.marks.end();
        fresh.mark = mark != look_.marks.end() && !given.is_heading ? &mark->second : nullptr;
        fresh.note.set(theme, fresh.mark != nullptr ? fresh.mark->note : Value(), small_text(theme));
        fresh.number.set(theme, look_.has_numbers && !given.is_heading ? std::to_string(given.number) : "", style_);
        fresh.width = -1;
    });
    if (std::exchange(line.width, width) != width) place_words(theme, index, width - gutter_ - margin_, line);
    return line;
}

float CodeView::height_of(const Theme& theme, std::size_t index, float width) {
    SetLine& line = line_at(theme, index, width);
    const float note =
        line.note.empty() ? 0 : line.note.height(std::max(1.0F, width - gutter_ - margin_)) + theme.label_gap;
    return row_height_ * static_cast<float>(line.rows) + note;
}

Rect CodeView::copy_button(float width) const {
    const float side = std::max(1.0F, header_height_ - margin_);
    return {width - side - margin_ / 2, std::floor(margin_ / 2), side, side};
}

void CodeView::draw(const Theme& theme, const Rect& box, const Value& whole) {
    Rect body = box;
    paint_sunken(theme, box);
    draw_header(theme, take_top(body, header_height_), whole);
    if (!code_.lines.empty() && std::exchange(is_new_, false)) {
        const auto first = std::ranges::find_if(code_.lines, [&](const CodeLine& line) {
            return line.change != LineChange::kept || look_.marks.contains(line.number);
        });
        const auto index = static_cast<std::size_t>(first - code_.lines.begin());
        if (first != code_.lines.end() && index + 2 >= look_.most_rows && index > 3)
            list_.scroll_by(static_cast<float>(list_.start_of(index - 3, shape())));
    }
    cache_.make_room(body.height, row_height_);
    list_.draw(
        inset(body, theme.hairline, margin_), shape(),
        [&](std::size_t index, float width) { return height_of(theme, index, width); },
        [&](std::size_t index, const Rect& rect) { draw_line(theme, index, rect); });
}

void CodeView::draw_header(const Theme& theme, const Rect& header, const Value& whole) {
    fill({header.x + theme.hairline, header.max().y, header.width - 2 * theme.hairline, theme.hairline}, theme.well);
    const Rect button = moved(copy_button(header.width), header.min());
    const float indent = ems(theme, 0.7F);
    title_.draw(theme, {header.x + indent, header.y, button.x - header.x - indent, header.height}, theme.muted);
    const Press state = press(0, button);
    if (state.pressed) {
        std::string text = whole.text();
        std::erase(text, '\0');
        ImGui::SetClipboardText(text.c_str());
    }
    is_copied_ = state.pressed || (is_copied_ && (state.hovered || state.focused));
    paint_hover(theme, button, state);
    draw_centered(is_copied_ ? copied_ : copy_, button, std::min(button.width, ems(theme, 0.95F)),
                  is_copied_ ? theme.success : theme.muted);
}

void CodeView::draw_line(const Theme& theme, std::size_t index, const Rect& rect) {
    SetLine& line = line_at(theme, index, rect.width);
    const LineChange change = code_.lines[index].change;
    const ImU32 of_change = change == LineChange::added ? theme.success : theme.error;
    if (change != LineChange::kept) fill(rect, with_alpha(of_change, 0.14F));
    if (line.mark != nullptr) {
        const ImU32 color = ink_of(theme, line.mark->tint);
        if (change == LineChange::kept) fill(rect, with_alpha(color, 0.14F));
        fill({rect.x, rect.y, 2 * theme.hairline, rect.height}, color);
        line.note.draw(theme, {rect.x + gutter_, rect.y + row_height_ * static_cast<float>(line.rows)},
                       std::max(1.0F, rect.width - gutter_ - margin_), color);
    }
    const auto put = [&](TextBlock& text, float x, float y, ImU32 color) {
        text.draw(theme, {std::round(rect.x + x), std::floor(rect.y + y + row_height_ / 2 - text.midline())},
                  text.natural_width(), color);
    };
    put(line.number, numbers_end_ - line.number.natural_width(), 0, with_alpha(theme.muted, 0.8F));
    // A very long line may have more rows than are in view.
    const float top = ImGui::GetWindowDrawList()->GetClipRectMin().y - rect.y - row_height_;
    const float bottom = ImGui::GetWindowDrawList()->GetClipRectMax().y - rect.y;
    for (auto word = std::ranges::lower_bound(line.words, top, {}, &Word::y);
         word != line.words.end() && word->y < bottom; ++word)
        put(word->text, gutter_ + word->x, word->y, word->color);
    for (std::size_t row = 0; change != LineChange::kept && row < line.rows; ++row) {
        const float y = row_height_ * static_cast<float>(row);
        if (y >= top && y < bottom)
            put(change == LineChange::added ? plus_ : minus_, numbers_end_ + 0.75F * advance_, y, of_change);
    }
}

}  // namespace ima2ui::views
