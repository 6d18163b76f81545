#include "catalog/views/data/table_view.hpp"

#include <cfloat>

#include "catalog/views/data/values.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/value_storage.hpp"
#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui::views {
namespace {

/// Columns are as wide as the first rows need, and as many again spread over the rest.
constexpr std::size_t sampled_rows = 48;
/// Rows have their own numbers as ImGui ids, and the header's items the negative ones.
constexpr int select_all_part = -1;

float side_padding(const Theme& theme) { return ems(theme, 0.6F); }
float column_gap(const Theme& theme) { return 2 * ems(theme, 0.35F); }
float arrow_room(const Theme& theme) { return ems(theme, 0.75F); }

/// Numbers, then texts, then the rest. What is missing comes last in either direction.
bool comes_before(const Value& left, const Value& right, bool is_descending) {
    const auto is_missing = [](const Value& value) { return value.is_nothing() || std::isnan(value.number()); };
    if (is_missing(left) || is_missing(right)) return !is_missing(left);
    const Value& first = is_descending ? right : left;
    const Value& second = is_descending ? left : right;
    if (first.kind() != second.kind()) return first.kind() < second.kind();
    if (first.is_string()) return compare_naturally(first.string(), second.string()) < 0;
    return first.is_boolean() ? !first.boolean() && second.boolean()
                              : std::is_lt(detail::compare_numbers(first, second));
}

ImVec2 check_corner(const Theme& theme, const Rect& row) {
    return {row.x + side_padding(theme), std::floor(row.center().y - mark_size(theme) / 2)};
}

}  // namespace

void TableView::set_data(std::vector<TableColumn> columns, TableRows rows, std::optional<TableSort> sort,
                         std::string_view filter) {
    const std::optional<Anchor> top = sort == sort_ ? anchor() : std::nullopt;
    if (columns != definitions_) columns_ = std::vector<Column>(columns.size());
    definitions_ = std::move(columns);
    grows_ = std::ranges::any_of(definitions_, &TableColumn::grows);
    rows_ = std::move(rows);
    sort_ = sort && sort->column < columns_.size() ? sort : std::nullopt;
    filter_ = filter;
    order_rows();
    selected_.assign(rows_.count, false);
    selected_count_ = 0;
    scroll_along(top);
}

std::optional<TableView::Anchor> TableView::anchor() const {
    const auto top = list_.row_at(list_.scroll().y, {order_.size(), row_height_});
    if (list_.scroll().y <= 0 || top >= order_.size()) return std::nullopt;
    return Anchor{key_of(order_[top]), order_[top], top};
}

void TableView::scroll_along(const std::optional<Anchor>& anchor) {
    if (!anchor) return;
    const auto key_at = [this](std::size_t row) { return key_of(row); };
    // Mostly it has kept its number in the data.
    auto found = order_.begin() + (anchor->row < rows_.count ? position_of(ranked(anchor->row)) : 0);
    if (found == order_.end() || key_of(*found) != anchor->key) found = std::ranges::find(order_, anchor->key, key_at);
    if (found != order_.end()) list_.scroll_by(start_of(found - order_.begin()) - start_of(anchor->position));
}

bool TableView::passes(std::size_t row) const {
    bool is_found = filter_.empty();
    for (std::size_t column = 0; !is_found && column < columns_.size(); ++column)
        is_found = contains(text_of(rows_.cell(row, column), column).string(), filter_);
    return is_found;
}

TableView::Ranked TableView::ranked(std::size_t row) const {
    if (!sort_) return {{}, row};
    TableCell cell = rows_.cell(row, sort_->column);
    return {cell.rank.is_defined() ? std::move(cell.rank) : std::move(cell.value), row};
}

/// Rows of one rank are in the order of the data.
bool TableView::precedes(const Ranked& left, const Ranked& right) const {
    const bool is_descending = sort_ && sort_->is_descending;
    return left.row < right.row ? !comes_before(right.rank, left.rank, is_descending)
                                : comes_before(left.rank, right.rank, is_descending);
}

std::size_t TableView::position_of(const Ranked& wanted) const {
    const auto is_before = [&](std::size_t row) { return precedes(ranked(row), wanted); };
    return std::ranges::partition_point(order_, is_before) - order_.begin();
}

void TableView::order_rows() {
    std::vector<Ranked> shown;
    for (std::size_t row = 0; row < rows_.count; ++row) {
        if (passes(row)) shown.push_back(ranked(row));
    }
    if (sort_) std::ranges::sort(shown, [this](const Ranked& a, const Ranked& b) { return precedes(a, b); });
    order_.clear();
    for (const Ranked& one : shown) order_.push_back(one.row);
}

void TableView::change_rows(TableRows rows, std::span<const std::size_t> changed,
                            const std::function<bool(std::size_t)>& is_selected) {
    const std::optional<Anchor> top = anchor();
    std::vector<std::size_t> leaving;
    std::vector<Ranked> coming;
    std::swap(rows_, rows);
    for (const std::size_t row : changed) {
        if (row < rows_.count && passes(row)) coming.push_back(ranked(row));
    }
    // A row's place is found by what it was.
    std::swap(rows_, rows);
    for (const std::size_t row : changed) {
        const std::size_t position = row < rows_.count ? position_of(ranked(row)) : order_.size();
        if (position == order_.size() || order_[position] != row) continue;
        leaving.push_back(position);
        selected_count_ -= selected_[row] ? 1 : 0;
        selected_[row] = false;
    }
    selected_.resize(rows.count);
    for (const Ranked& one : coming) {
        selected_[one.row] = selection_ != Selection::none && is_selected(one.row);
        selected_count_ += selected_[one.row] ? 1 : 0;
    }
    if (leaving.size() == 1 && coming.size() == 1) {
        // Only the rows between its two places move.
        const std::size_t from = leaving[0];
        const std::size_t before = position_of(coming[0]);
        const std::size_t to = before > from ? before - 1 : before;
        const auto at = order_.begin();
        to > from ? std::move(at + from + 1, at + to + 1, at + from)
                  : std::move_backward(at + to, at + from, at + from + 1);
        order_[to] = coming[0].row;
        cache_.invalidate(std::min(from, to), std::max(from, to) + 1);
        rows_ = std::move(rows);
    } else {
        take_out(std::move(leaving));
        rows_ = std::move(rows);
        put_in(std::move(coming));
    }
    scroll_along(top);
}

void TableView::take_out(std::vector<std::size_t> positions) {
    if (positions.empty()) return;
    std::ranges::sort(positions);
    cache_.invalidate(positions[0], order_.size());
    positions.push_back(order_.size());
    auto end = order_.begin() + positions[0];
    for (std::size_t i = 0; i + 1 < positions.size(); ++i)
        end = std::move(order_.begin() + positions[i] + 1, order_.begin() + positions[i + 1], end);
    order_.erase(end, order_.end());
}

void TableView::put_in(std::vector<Ranked> rows) {
    if (rows.empty()) return;
    std::ranges::sort(rows, [this](const Ranked& a, const Ranked& b) { return precedes(a, b); });
    std::vector<std::size_t> positions(rows.size());
    std::ranges::transform(rows, positions.begin(), [this](const Ranked& one) { return position_of(one); });
    std::size_t end = order_.size();
    order_.resize(end + rows.size());
    for (std::size_t i = rows.size(); i-- > 0; end = positions[i]) {
        std::move_backward(order_.begin() + positions[i], order_.begin() + end, order_.begin() + end + i + 1);
        order_[positions[i] + i] = rows[i].row;
    }
    cache_.invalidate(positions[0], order_.size());
}

void TableView::set_selection(Selection kind, const std::function<bool(std::size_t)>& is_selected) {
    if (std::exchange(selection_, kind) != kind) shared_room_ = -1;
    selected_count_ = 0;
    for (const std::size_t row : order_) {
        selected_[row] = kind != Selection::none && is_selected(row);
        selected_count_ += selected_[row] ? 1 : 0;
    }
}

Value TableView::text_of(const TableCell& cell, std::size_t column) const {
    if (!cell.value.is_number()) return single_line(cell.value);
    return exact_text(cell.value, definitions_[column].decimals);
}

void TableView::measure(const Theme& theme, CellHost* host, float spacing) {
    if (std::exchange(em_, theme.em) != theme.em) columns_ = std::vector<Column>(columns_.size());
    row_height_ = std::max(theme.control_height, std::ceil(theme.em * spacing));
    nothing_.set(theme, rows_.count == 0 ? theme.words->no_rows : theme.words->no_rows_match, small_text(theme));
    for (std::size_t i = 0; i < columns_.size(); ++i) measure_column(theme, i, host);
    shared_room_ = -1;
    cache_.invalidate();
}

void TableView::measure_rows(const Theme& theme, std::span<const std::size_t> changed) {
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        Sample& sample = columns_[index].sample;
        const Sample before = sample;
        for (const std::size_t row : changed.last(std::min(changed.size(), sampled_rows))) {
            if (row < rows_.count) measure_cell(theme, row, index, nullptr);
        }
        // A row may have been counted before. So the counts stay, and a cell of the rarer kind has them taken again.
        const bool may_turn =
            before.numbers > before.others ? sample.others > before.others : sample.numbers > before.numbers;
        sample.numbers = before.numbers;
        sample.others = before.others;
        if (!fit_column(theme, index) && !may_turn) continue;
        if (may_turn) measure_column(theme, index, nullptr);
        shared_room_ = -1;
        cache_.invalidate();
    }
}

void TableView::measure_column(const Theme& theme, std::size_t index, CellHost* host) {
    Column& column = columns_[index];
    const TableColumn& definition = definitions_[index];
    column.title.set(theme, definition.title, label_style(theme));
    column.sample = {.narrowest = definition.grows ? 6 * theme.em : 4 * theme.em};
    const std::size_t stride = std::max<std::size_t>(1, rows_.count / sampled_rows);
    for (std::size_t i = 0; i < rows_.count; i += i < sampled_rows ? 1 : stride) {
        // From both ends, since the last row often has the largest number.
        const std::size_t row = i < sampled_rows ? i : rows_.count - 1 - (i - sampled_rows);
        // Each hosted cell that is measured in a column that grows is made, so only the first are.
        measure_cell(theme, row, index, definition.grows && i >= sampled_rows ? nullptr : host);
    }
    fit_column(theme, index);
}

void TableView::measure_cell(const Theme& theme, std::size_t row, std::size_t index, CellHost* host) {
    Sample& sample = columns_[index].sample;
    const bool grows = definitions_[index].grows;
    const TableCell cell = rows_.cell(row, index);
    if (cell.is_hosted && grows) {
        const Widths own = host != nullptr ? host->cell_widths(row, index) : Widths();
        sample.widest = std::max(sample.widest, own.natural);
        sample.narrowest = std::max(sample.narrowest, std::min(own.min, 8 * theme.em));
    } else if (cell.is_hosted) {
        const ImVec2 size = host->cell_size(row, index);
        sample.has_shapes = true;
        sample.widest = std::max(sample.widest, size.x);
        row_height_ = std::max(row_height_, std::min(size.y + 2 * theme.label_gap, ems(theme, 8)));
    } else if (!cell.value.is_nothing()) {
        ++(cell.value.is_number() && !cell.tone ? sample.numbers : sample.others);
        const bool is_badge = cell.tone && !grows;
        sample.has_shapes = sample.has_shapes || is_badge;
        const Value text = text_of(cell, index);
        const char* start = text.string().data();
        const float width = theme.font->CalcTextSizeA(theme.em, FLT_MAX, 0, start, start + text.string().size()).x;
        sample.widest = std::max(sample.widest,
                                 is_badge ? width * (theme.small_text + 0.04F) + 2 * BadgeView::padding(theme) : width);
    }
}

/// A column never narrows while it shows the same thing, so that live numbers do not make the table twitch.
bool TableView::fit_column(const Theme& theme, std::size_t index) {
    Column& column = columns_[index];
    const TableColumn& definition = definitions_[index];
    const Sample& sample = column.sample;
    const std::array before{column.align, column.natural, column.least};
    const bool has_numbers = sample.numbers > sample.others;
    const Align align = definition.align.value_or(has_numbers ? Align::end : Align::start);
    column.align = align == Align::end ? 1 : align == Align::center ? 0.5F : 0;
    const float wanted = definition.width > 0 ? definition.width * theme.em : sample.widest;
    const float widest = std::min(std::ceil(wanted * 1.02F) + 1, ems(theme, 24));
    const float title = column.title.width() + (definition.is_sortable ? arrow_room(theme) : 0);
    column.natural = std::max({column.natural, widest, std::min(title, ems(theme, 12))});
    // A column of numbers keeps its width, since a number that is cut short reads as another.
    const float of_title = std::clamp(column.title.width(), 2 * theme.em, 4 * theme.em);
    const float least = has_numbers || sample.has_shapes ? std::max(widest, of_title) : sample.narrowest;
    column.least = std::max(column.least, std::min(column.natural, std::ceil(least)));
    return before != std::array{column.align, column.natural, column.least};
}

/// What a row takes beside its columns.
float TableView::lead(const Theme& theme) const {
    const float gaps = column_gap(theme) * static_cast<float>(std::max<std::size_t>(columns_.size(), 1) - 1);
    return 2 * side_padding(theme) + gaps + (selection_ == Selection::multiple ? mark_indent(theme) : 0);
}

/// Spare width goes to the columns of text. Where width is short, each column gives in proportion to what it can.
void TableView::share_width(const Theme& theme, float room) {
    if (std::exchange(shared_room_, room) == room) return;
    float natural = 0;
    float least = 0;
    float of_text = 0;
    for (const Column& column : columns_) {
        natural += column.natural;
        least += column.least;
        of_text += column.align == 0 ? column.natural : 0;
    }
    const float spare = room - lead(theme) - natural;
    float left = side_padding(theme) + (selection_ == Selection::multiple ? mark_indent(theme) : 0);
    float last_align = 0;
    for (Column& column : columns_) {
        const float grows =
            of_text > 0 ? (column.align == 0 ? column.natural / of_text : 0) : column.natural / std::max(1.0F, natural);
        const float gives = (column.natural - column.least) / std::max(1.0F, natural - least);
        column.width = std::max(column.least, std::floor(column.natural + spare * (spare > 0 ? grows : gives)));
        column.left = std::exchange(left, left + column.width + column_gap(theme));
        // Text stands off from numbers that end just before it.
        if (std::exchange(last_align, column.align) == 1 && column.align == 0)
            column.left += std::min(std::floor(theme.em), std::max(0.0F, column.width - column.natural));
        column.width = left - column_gap(theme) - column.left;
    }
}

RowList::Shape TableView::shape(const Theme& theme) const {
    float least = lead(theme);
    for (const Column& column : columns_) least += column.least;
    return {order_.size(), row_height_, least};
}

Widths TableView::widths(const Theme& theme) const {
    float natural = lead(theme) + theme.scrollbar;
    for (const Column& column : columns_) natural += column.natural;
    return Widths::filling(std::min(shape(theme).row_width + theme.scrollbar, ems(theme, 12)), natural);
}

std::vector<TableView::Cell>& TableView::cells_at(const Theme& theme, std::size_t position) {
    constexpr std::size_t longest_paragraph = 8000;
    return cache_.at(position, [&](std::vector<Cell>& fresh) {
        fresh.resize(columns_.size());
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const TableCell cell = rows_.cell(order_[position], i);
            const bool wraps = definitions_[i].grows && !cell.is_hosted && cell.value.is_string();
            const bool is_plain = !wraps && !cell.tone && !cell.is_hosted;
            fresh[i].is_hosted = cell.is_hosted;
            fresh[i].text.set(theme, is_plain ? text_of(cell, i) : Value());
            fresh[i].paragraph.set(theme, wraps ? detail::abridged(cell.value.string(), longest_paragraph) : "",
                                   {.align = columns_[i].align});
            fresh[i].ink = cell.tone && !cell.tone->is_neutral() ? ink_of(theme, *cell.tone) : theme.text;
            fresh[i].badge.reset();
            if (cell.tone && !wraps) fresh[i].badge.emplace().set(theme, text_of(cell, i), *cell.tone);
        }
    });
}

float TableView::height_of(const Theme& theme, std::size_t position, float width, CellHost* host) {
    share_width(theme, width);
    float tallest = row_height_;
    std::vector<Cell>& cells = cells_at(theme, position);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (!definitions_[i].grows) continue;
        const float own = cells[i].is_hosted ? host->cell_height(order_[position], i, columns_[i].width)
                                             : cells[i].paragraph.height(columns_[i].width);
        tallest = std::max(tallest, own + 2 * ems(theme, 0.25F));
    }
    return tallest;
}

Heights TableView::heights(const Theme& theme, float width, std::size_t most_rows, CellHost* host) {
    const float bar = std::ceil(ImGui::GetStyle().ScrollbarSize);
    const float room =
        std::floor(width - 2 * theme.hairline - (order_.size() > most_rows ? ImGui::GetStyle().ScrollbarSize : 0));
    const float below = shape(theme).row_width > room ? bar : 0;
    Heights own = RowList::heights(shape(theme), most_rows, row_height_ + 2 * theme.hairline + below);
    cache_.make_room(own.natural, row_height_);
    for (std::size_t i = 0; grows_ && i < std::min(order_.size(), most_rows); ++i) {
        const float more =
            std::min(height_of(theme, i, std::max(room, shape(theme).row_width), host) - row_height_, ems(theme, 16));
        own.natural += more;
        own.slack += more;
    }
    return own;
}

float TableView::start_of(std::size_t position) const {
    return static_cast<float>(list_.start_of(position, {order_.size(), row_height_}));
}

Rect TableView::row_rect(float width, std::size_t position) const {
    if (position >= order_.size()) return {};
    return {0, row_height_ + start_of(position) - list_.scroll().y, width, start_of(position + 1) - start_of(position)};
}

Rect TableView::cell_rect(std::size_t position, std::size_t column) const {
    if (column >= columns_.size()) return {};
    return moved(row_rect(columns_[column].width, position), {columns_[column].left - list_.scroll().x, 0});
}

void TableView::scroll_to(std::size_t row) {
    list_.scroll_by(start_of(std::ranges::find(order_, row) - order_.begin()) - list_.scroll().y);
}

void TableView::paint_frame(const Theme& theme, const Rect& box, const Rect& header) {
    if (has_imgui_shapes(theme)) {
        const ImU32 strong = detail::style_color(ImGuiCol_TableBorderStrong);
        fill(header, detail::style_color(ImGuiCol_TableHeaderBg));
        fill({header.x, header.max().y - theme.hairline, header.width, theme.hairline}, strong);
        return outline(box, strong, 0, theme.hairline);
    }
    ImGui::GetWindowDrawList()->AddRectFilled(header.min(), header.max(), ImGui::GetColorU32(theme.well),
                                              std::max(0.0F, theme.control_rounding - theme.hairline),
                                              ImDrawFlags_RoundCornersTop);
    outline(box, theme.border, theme.control_rounding, theme.hairline);
}

TableInput TableView::draw(const Theme& theme, const Rect& box, CellHost* host) {
    TableInput input;
    Rect body = inset(box, theme.hairline, theme.hairline);
    const Rect header = take_top(body, row_height_);
    // Rows that grow settle the width as they are measured.
    if (!grows_ || order_.empty() || shared_room_ < 0) share_width(theme, RowList::inner_width(shape(theme), body));

    paint_frame(theme, box, header);
    ImGui::PushClipRect(header.min(), header.max(), true);
    draw_header(theme, moved(header, {-list_.scroll().x, 0}), input);
    ImGui::PopClipRect();

    if (order_.empty()) nothing_.draw(theme, body, theme.muted, 0.5F);
    cache_.make_room(body.height, row_height_);
    const auto draw_one = [&](std::size_t position, const Rect& rect) { draw_row(theme, position, rect, input, host); };
    if (grows_) {
        list_.draw(
            body, shape(theme),
            [&](std::size_t position, float width) { return height_of(theme, position, width, host); }, draw_one);
    } else {
        list_.draw(body, shape(theme), draw_one);
    }
    return input;
}

void TableView::draw_header(const Theme& theme, Rect header, TableInput& input) {
    if (selection_ == Selection::multiple) {
        const ImVec2 corner = check_corner(theme, header);
        const float side = mark_size(theme);
        const Press state = press(select_all_part, {corner.x, corner.y, side, side});
        const bool has_all = selected_count_ > 0 && selected_count_ == order_.size();
        paint_check_box(theme, corner, has_all, state);
        if (selected_count_ > 0 && !has_all) {
            const float margin = std::round(side * 0.27F);
            fill(inset({corner.x, corner.y, side, side}, margin, margin), theme.accent, theme.control_rounding / 4);
        }
        if (state.pressed) input = {.rows = order_, .selects = !has_all};
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        Column& column = columns_[i];
        Rect cell{header.x + column.left, header.y, column.width, header.height};
        const Rect item = inset(cell, -column_gap(theme) / 2, 3 * theme.hairline);
        const Press state =
            definitions_[i].is_sortable ? press(select_all_part - 1 - static_cast<int>(i), item) : Press();
        if (state.pressed) input.sorted_column = i;
        const bool is_sorted = sort_ && sort_->column == i;
        if (is_sorted) {
            // The arrow goes on the side that the title is not aligned to.
            const float arrow = arrow_room(theme);
            const float title = std::min(column.title.width(), cell.width - arrow);
            cell = {cell.x + std::floor((cell.width - title - arrow) * column.align), cell.y, title + arrow,
                    cell.height};
            const Rect room = column.align == 1 ? take_left(cell, arrow) : take_right(cell, arrow);
            paint_triangle({std::round(room.center().x), std::round(room.center().y)}, ems(theme, 0.22F),
                           sort_->is_descending ? ImGuiDir_Down : ImGuiDir_Up,
                           has_imgui_shapes(theme) ? theme.text : theme.link);
        }
        column.title.draw(theme, cell, is_sorted || state.hovered || has_imgui_shapes(theme) ? theme.text : theme.muted,
                          column.align);
    }
}

void TableView::draw_row(const Theme& theme, std::size_t position, Rect rect, TableInput& input, CellHost* host) {
    const std::size_t row = order_[position];
    if (has_imgui_shapes(theme))
        fill(rect, detail::style_color(position % 2 == 0 ? ImGuiCol_TableRowBg : ImGuiCol_TableRowBgAlt));
    if (position > 0)
        fill({rect.x, rect.y, rect.width, theme.hairline},
             has_imgui_shapes(theme) ? detail::style_color(ImGuiCol_TableBorderLight) : theme.well);
    if (selection_ != Selection::none) {
        const Press state = press(static_cast<int>(row), rect, grows_ ? Overlap::allowed : Overlap::blocked);
        paint_row(theme, rect, selected_[row], state);
        if (state.pressed) {
            const bool is_range = selection_ == Selection::multiple && ImGui::GetIO().KeyShift;
            const std::size_t from = is_range ? std::min(last_clicked_, order_.size() - 1) : position;
            for (std::size_t i = std::min(from, position); i <= std::max(from, position); ++i)
                input.rows.push_back(order_[i]);
            input.selects = is_range || selection_ == Selection::single || !selected_[row];
            if (!is_range) last_clicked_ = position;
        }
        if (selection_ == Selection::multiple) paint_check_box(theme, check_corner(theme, rect), selected_[row], state);
    }
    std::vector<Cell>& cells = cells_at(theme, position);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const Rect cell{rect.x + columns_[i].left, rect.y, columns_[i].width, rect.height};
        if (host != nullptr && host->draw_cell(row, i, cell, columns_[i].align)) continue;
        if (cells[i].badge) cells[i].badge->draw(theme, cell, columns_[i].align);
        cells[i].text.draw(theme, cell, theme.text, columns_[i].align);
        if (TextBlock& text = cells[i].paragraph; !text.empty())
            text.draw(theme, {cell.x, std::floor(cell.center().y - text.height(cell.width) / 2)}, cell.width,
                      cells[i].ink);
    }
}

}  // namespace ima2ui::views
