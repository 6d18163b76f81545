#pragma once

#include <functional>
#include <optional>
#include <span>

#include "catalog/views/data/badge.hpp"
#include "catalog/views/data/row_cache.hpp"

namespace ima2ui::views {

struct TableColumn {
    Value title{};
    /// By default a column of numbers is at the end.
    std::optional<Align> align{};
    std::optional<int> decimals{};
    bool is_sortable = true;
    /// In em. With 0 the cells decide.
    float width = 0;
    /// Its rows grow to show all of a cell: a text wraps, and a hosted cell gets the height that it asks for.
    bool grows = false;

    bool operator==(const TableColumn& other) const = default;
};

struct TableCell {
    Value value{};
    /// Makes it a badge, or colours a text that wraps.
    std::optional<Tint> tone{};
    /// Its CellHost measures it.
    bool is_hosted = false;
    /// What it is sorted by, if not by its value.
    Value rank{};
};

/// For cells that are more than a value, such as buttons and fields.
class CellHost {
public:
    virtual ImVec2 cell_size(std::size_t row, std::size_t column) = 0;
    /// These two are asked, in place of `cell_size`, in a column that `grows`.
    virtual Widths cell_widths(std::size_t /*row*/, std::size_t /*column*/) { return {}; }
    virtual float cell_height(std::size_t /*row*/, std::size_t /*column*/, float /*width*/) { return 0; }
    /// Called for each cell in view. True if what it drew takes the place of the value.
    virtual bool draw_cell(std::size_t row, std::size_t column, const Rect& rect, float align) = 0;

protected:
    ~CellHost() = default;
};

/// Rows are numbered as the data has them, however they are sorted. The functions must own what they read.
struct TableRows {
    std::size_t count = 0;
    std::function<TableCell(std::size_t row, std::size_t column)> cell{};
    /// Optional: what tells a row from the others, so that the view stays on it as rows come and go.
    std::function<Value(std::size_t row)> key{};
};

struct TableSort {
    std::size_t column = 0;
    bool is_descending = false;

    bool operator==(const TableSort& other) const = default;
};

enum class Selection : std::uint8_t { none, single, multiple };

/// What the user asked for on one frame. The view changes nothing by itself.
struct TableInput {
    std::optional<std::size_t> sorted_column{};
    /// One row, a range of them, or all that are shown, and whether they are to be selected or no longer.
    std::vector<std::size_t> rows{};
    bool selects = false;
};

/// A header over virtual rows.
class TableView {
public:
    /// O(n log n) in the rows, so call it only when one of these has changed.
    void set_data(std::vector<TableColumn> columns, TableRows rows, std::optional<TableSort> sort,
                  std::string_view filter = {});
    /// In place of `set_data` and `set_selection`, where only these rows have changed, come or gone. It compares
    /// O(log n) rows for each. Not after `set_rows`.
    void change_rows(TableRows rows, std::span<const std::size_t> changed,
                     const std::function<bool(std::size_t row)>& is_selected);
    /// In place of `measure`, after `change_rows` in a table without hosted cells.
    void measure_rows(const Theme& theme, std::span<const std::size_t> changed);
    /// For as many rows as there were, which keep their places.
    void set_rows(TableRows rows) { rows_ = std::move(rows); }
    /// O(n), after `set_data` or a change of the selection.
    void set_selection(Selection kind, const std::function<bool(std::size_t row)>& is_selected);
    /// Lets columns narrow again. Without this they only widen, so that live data does not shake them.
    void forget_widths() {
        for (Column& column : columns_) column.natural = column.least = 0;
    }
    /// After `set_data` or a change of the theme. `spacing` is the least height of a row, in em.
    void measure(const Theme& theme, CellHost* host = nullptr, float spacing = 1.55F);

    Widths widths(const Theme& theme) const;
    Heights heights(const Theme& theme, float width, std::size_t most_rows, CellHost* host = nullptr);
    TableInput draw(const Theme& theme, const Rect& box, CellHost* host = nullptr);
    /// Relative to its box: a row, counted as they are shown.
    Rect row_rect(float width, std::size_t position) const;
    Rect cell_rect(std::size_t position, std::size_t column) const;
    /// Brings a row of the data to the top, from the next frame on.
    void scroll_to(std::size_t row);

private:
    /// What the cells that were measured have shown.
    struct Sample {
        std::size_t numbers = 0;
        std::size_t others = 0;
        bool has_shapes = false;
        float widest = 0;
        float narrowest = 0;
    };
    struct Column {
        Line title;
        Sample sample;
        float align = 0;
        float natural = 0;
        float least = 0;
        float left = 0;
        float width = 0;
    };
    struct Cell {
        Line text;
        std::optional<BadgeView> badge;
        TextBlock paragraph;
        ImU32 ink = 0;
        bool is_hosted = false;
    };

    /// A row with what it is sorted by.
    struct Ranked {
        Value rank;
        std::size_t row;
    };
    /// The row at the top of a table that is scrolled.
    struct Anchor {
        Value key;
        std::size_t row;
        std::size_t position;
    };

    Value key_of(std::size_t row) const { return rows_.key ? rows_.key(row) : Value(row); }
    std::optional<Anchor> anchor() const;
    void scroll_along(const std::optional<Anchor>& anchor);
    bool passes(std::size_t row) const;
    Ranked ranked(std::size_t row) const;
    bool precedes(const Ranked& left, const Ranked& right) const;
    /// Where in `order_` a row is, or would go.
    std::size_t position_of(const Ranked& wanted) const;
    void order_rows();
    void take_out(std::vector<std::size_t> positions);
    void put_in(std::vector<Ranked> rows);
    Value text_of(const TableCell& cell, std::size_t column) const;
    void measure_column(const Theme& theme, std::size_t index, CellHost* host);
    void measure_cell(const Theme& theme, std::size_t row, std::size_t index, CellHost* host);
    /// True if it has changed.
    bool fit_column(const Theme& theme, std::size_t index);
    void share_width(const Theme& theme, float room);
    float lead(const Theme& theme) const;
    RowList::Shape shape(const Theme& theme) const;
    std::vector<Cell>& cells_at(const Theme& theme, std::size_t position);
    float height_of(const Theme& theme, std::size_t position, float width, CellHost* host);
    float start_of(std::size_t position) const;
    static void paint_frame(const Theme& theme, const Rect& box, const Rect& header);
    void draw_header(const Theme& theme, Rect header, TableInput& input);
    void draw_row(const Theme& theme, std::size_t position, Rect rect, TableInput& input, CellHost* host);

    std::vector<TableColumn> definitions_;
    std::vector<Column> columns_;
    TableRows rows_;
    std::optional<TableSort> sort_;
    std::string filter_;
    /// The rows that pass the filter, as they are shown.
    std::vector<std::size_t> order_;
    Selection selection_ = Selection::none;
    std::vector<bool> selected_;
    std::size_t selected_count_ = 0;
    /// Where a range starts, in `order_`.
    std::size_t last_clicked_ = 0;

    bool grows_ = false;
    float em_ = 0;
    float row_height_ = 1;
    float shared_room_ = -1;
    Line nothing_;
    RowList list_;
    RowCache<std::vector<Cell>> cache_;
};

}  // namespace ima2ui::views
