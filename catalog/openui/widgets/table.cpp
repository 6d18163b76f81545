#include "catalog/openui/views/columns.hpp"
#include "catalog/openui/views/grid.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::openui {
namespace {

/// The number in a text such as "$1,200" or "-3.5 ms", to sort by.
Value amount_in(const Value& cell) {
    std::string digits;
    for (const char letter : cell.string().substr(0, 64)) {
        if (detail::is_digit(letter) || letter == '.' || (letter == '-' && digits.empty()))
            digits += letter;
        else if (letter != ',' && !digits.empty() && digits != "-")
            break;
    }
    return detail::parse_exact_number(digits);
}

/// A cell may hold one component, or a few in a list.
std::size_t components_in(const Value& cell) {
    constexpr std::size_t most = 8;
    return child_index(cell) ? 1 : cell.is_array() && child_index(cell[0]) ? std::min(cell.size(), most) : 0;
}

/// One column of rows that are lists, or objects whose keys are the headings or come in their order.
Value column_in(const Value& rows, std::size_t column, const Value& heading) {
    const auto cell_of = [&](const Value& row) {
        if (!row.is_object() || child_index(row)) return as_list(row)[column];
        for (const auto& [key, cell] : row.members()) {
            if (std::ranges::equal(key.string(), heading.string(), {}, detail::to_lower, detail::to_lower)) return cell;
        }
        return row[row.keys()[column].string()];
    };
    Value cells = Value::array();
    for (const Value& row : rows.items()) cells.push(cell_of(row));
    return cells;
}

/// The cells of one column.
struct ColumnCells {
    Value cells;
    /// They come from the Table's `rows`, and not from the Col's `data`.
    bool is_from_rows = false;

    /// The component whose slot has the components among them.
    Node holder(Node& table, std::size_t column) const {
        return is_from_rows ? table : table.children("columns").node(column);
    }
    Children slot(Node& table, std::size_t column) const {
        return holder(table, column).children(is_from_rows ? "rows" : "data");
    }
};

/// Lays out the components in the cells of a Table's columns.
class ComponentCells final : public CellHost {
public:
    ComponentCells(Node& table, const std::vector<ColumnCells>& columns) : table_(table), columns_(columns) {}

    ImVec2 cell_size(std::size_t row, std::size_t column) override {
        ImVec2 size(-gap(), 0);
        for_each(row, column, [&](Children child) {
            const float width = child.widths().natural;
            size = {size.x + gap() + width, std::max(size.y, child.heights(width).natural)};
        });
        return size;
    }

    bool draw_cell(std::size_t row, std::size_t column, const Rect& rect, float align) override {
        if (components_in(columns_[column].cells[row]) == 0) return false;
        Rect rest = moved(rect, {-table_.box().x, -table_.box().y});
        take_left(rest, std::floor(std::max(0.0F, rect.width - cell_size(row, column).x) * align));
        // What is taller or wider than the cells that were measured must not cover its neighbours.
        ImGui::PushClipRect({rect.x - gap(), rect.y}, {rect.max().x + gap(), rect.max().y}, true);
        for_each(row, column, [&](Children child) {
            const Rect room = take_left(rest, std::clamp(rest.width, 0.0F, child.widths().natural), gap());
            const float height = child.heights(room.width).natural;
            child.place({room.x, room.y + std::max(0.0F, std::floor((room.height - height) / 2)), room.width, height});
            child.draw();
        });
        ImGui::PopClipRect();
        return true;
    }

private:
    float gap() const { return ems(table_.theme(), 0.3F); }

    template <typename Visit>
    void for_each(std::size_t row, std::size_t column, const Visit& visit) {
        const Value& cell = columns_[column].cells[row];
        Children data = columns_[column].slot(table_, column);
        for (std::size_t i = 0; i < components_in(cell); ++i) {
            const std::size_t index = child_index(cell.is_array() ? cell[i] : cell).value_or(data.size());
            // Reading it has the table measured again when it changes.
            data.node(index);
            visit(data.only(index));
        }
    }

    Node& table_;
    const std::vector<ColumnCells>& columns_;
};

class Table : public Widget {
public:
    void update(Node& node) override {
        Children columns = node.children("columns");
        std::vector<Value> sources{node.state("sort"), node.value("rows")};
        for (std::size_t i = 0; i < count_shown(node, "columns", columns.size(), most_columns); ++i) {
            for (const char* property : {"label", "data", "type"}) sources.push_back(columns.node(i).value(property));
        }
        if (!std::ranges::equal(sources, sources_, &Value::same)) set_data(node, sources.size() / 3);
        // A statement that is being written passes through values that are far wider than its last.
        view_.forget_widths();
        sources_ = std::move(sources);
        ComponentCells cells(node, data_);
        view_.measure(node.theme(), &cells, row_spacing);
    }

    Widths widths(Node& node) override {
        return data_.empty() ? Widths{.is_absent = true} : view_.widths(node.theme());
    }

    Heights heights(Node& node, float width) override {
        return data_.empty() ? Heights() : view_.heights(node.theme(), width, most_rows_shown);
    }

    /// Cells are placed as they are drawn. One that a script asks for is first placed roughly, to bring the table
    /// into view.
    void arrange(Node& node, ImVec2 size) override {
        for (std::size_t column = 0; column < data_.size(); ++column) {
            node.children("columns").only(column).place({});
            const Value revealed = data_[column].holder(node, column).state("revealed");
            if (!revealed.is_number()) continue;
            const auto index = static_cast<std::size_t>(std::clamp(revealed.number(), 0.0, 1e9));
            data_[column].slot(node, column).only(index).place({0, 0, size.x, size.y});
            is_revealing_ = true;
        }
    }

    void draw(Node& node) override {
        if (data_.empty()) return;
        if (std::exchange(is_revealing_, false)) scroll_to_revealed(node);
        paint_table_ground(node.theme(), node.box());
        ComponentCells cells(node, data_);
        const std::optional<std::size_t> column = view_.draw(node.theme(), node.box(), &cells).sorted_column;
        if (!column) return;
        // Ascending, descending, and then as the data has them.
        const auto number = static_cast<double>(*column + 1);
        const Value& sort = node.state("sort");
        node.set_state("sort", sort == number ? Value(-number) : sort == -number ? Value() : Value(number));
    }

    bool takes_input() const override { return true; }

    void reveal(Node& node, std::string_view slot) override {
        if (slot.starts_with("rows")) node.set_state("revealed", revealed_index(slot).value_or(0));
    }

private:
    void set_data(Node& node, std::size_t count) {
        std::vector<TableColumn> columns;
        std::vector<bool> has_amounts;
        std::size_t rows = 0;
        data_.clear();
        const Value given_rows = as_list(node.value("rows"));
        // Cells past the last Col get a column without a heading.
        for (const Value& row : given_rows.items()) {
            if (row.is_array() && count > 0)
                count = std::max(count, count_shown(node, "rows", row.size(), most_columns));
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Node col = node.children("columns").node(i);
            const Value& data = col.value("data");
            // Where the Table has rows, a Col is written as Col(label, type).
            const bool is_type = data == "string" || data == "number" || data == "action";
            const bool is_from_rows = node.is_given("rows") && (is_type || as_list(data).size() == 0);
            const Value& type = is_from_rows && is_type ? data : col.value("type");
            data_.push_back(
                {is_from_rows ? column_in(given_rows, i, col.value("label")) : as_list(data), is_from_rows});
            rows = std::max(rows, data_[i].cells.size());
            has_amounts.push_back(type == "number");
            TableColumn& column = columns.emplace_back(TableColumn{col.value("label")});
            if (type.is_string()) column.align = type == "string" ? Align::start : Align::end;
            Decimals decimals;
            for (const Value& cell : data_[i].cells.items()) {
                decimals.add(cell);
                if (components_in(cell) > 0) column.is_sortable = false;
            }
            column.decimals = decimals.count();
        }
        const double sort = std::clamp(node.state("sort").number(), -1e3, 1e3);
        const auto sorted = static_cast<std::size_t>(std::abs(sort));
        auto cell = [data = data_, has_amounts](std::size_t row, std::size_t column) {
            const Value& given = data[column].cells[row];
            if (components_in(given) > 0) return TableCell{.is_hosted = true};
            return TableCell{.value = given, .rank = has_amounts[column] ? amount_in(given) : Value()};
        };
        view_.set_data(std::move(columns), {rows, std::move(cell)},
                       sorted > 0 ? std::optional(TableSort{sorted - 1, sort < 0}) : std::nullopt);
    }

    void scroll_to_revealed(Node& node) {
        std::size_t last_row = 0;
        for (std::size_t column = 0; column < data_.size(); ++column) {
            Node col = data_[column].holder(node, column);
            const Value& revealed = col.state("revealed");
            if (!revealed.is_number()) continue;
            // Components are numbered in the order of their rows.
            std::size_t row = 0;
            for (std::size_t i = 0; i < data_[column].cells.size(); ++i) {
                if (as_list(data_[column].cells[i])[0]["@child"].number(HUGE_VAL) <= revealed.number()) row = i;
            }
            last_row = std::max(last_row, row);
            view_.scroll_to(last_row);
            col.set_state("revealed", Value());
        }
    }

    /// What the view was made from: the order, the rows, and each column's properties.
    std::vector<Value> sources_;
    std::vector<ColumnCells> data_;
    TableView view_;
    bool is_revealing_ = false;
};

class Col : public Part {
public:
    Col() : Part("a Table") {}

    void reveal(Node& node, std::string_view slot) override {
        node.set_state("revealed", revealed_index(slot).value_or(0));
    }
};

}  // namespace

void bind_table(Catalog& catalog) {
    catalog.bind("Table", widget<Table>());
    catalog.bind("Col", widget<Col>());
}

}  // namespace ima2ui::openui
