#include <array>
#include <unordered_set>

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/row_matching.hpp"
#include "catalog/views/data/table_view.hpp"
#include "catalog/views/data/values.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/noinline.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/base/value_storage.hpp"
#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t most_columns = 64;

/// By their text, so that 7 and "7" are one key.
using Keys = std::unordered_set<std::string>;

TableColumn column_of(const Value& given) {
    TableColumn column{.title = given["label"].is_defined() ? given["label"] : given["key"],
                       .is_sortable = given["sortable"].is_nothing() || detail::to_boolean(given["sortable"])};
    if (const Value& align = given["align"]; align.is_string()) {
        column.align = align == "end" ? Align::end : align == "center" ? Align::center : Align::start;
    }
    if (given["decimals"].is_number())
        column.decimals = static_cast<int>(std::clamp(given["decimals"].number(), 0.0, 15.0));
    column.grows = detail::to_boolean(given["wrap"]);
    return column;
}

Value key_of(const Value& rows, const Value& row_key, std::size_t row) {
    const Value& key = detail::child_at(rows[row], row_key.string());
    return key.is_string() || key.is_number() ? key : Value(row);
}

/// The row that a key stands for, if it is the index of one that has no key of its own.
std::optional<std::size_t> keyless_row(const Value& key, const Value& rows, const Value& row_key) {
    const std::optional<std::size_t> row = detail::array_index(key.text());
    if (!row || !rows[*row].is_defined()) return std::nullopt;
    const Value& own_key = detail::child_at(rows[*row], row_key.string());
    return own_key.is_string() || own_key.is_number() ? std::nullopt : row;
}

/// A selection with each index that stood for a row of `before` changed to that row's key in `after`, or left out.
Value followed_keys(const Value& selected, const Value& before, const Value& after, const Value& row_key) {
    std::vector<std::optional<std::size_t>> places;
    Value followed = Value::array();
    for (const Value& key : selected.items()) {
        const std::optional<std::size_t> row = keyless_row(key, before, row_key);
        if (!row || (before[*row].is_object() && before[*row].same(after[*row]))) {
            followed.push(key);
            continue;
        }
        if (places.empty()) places = match_rows(before, after);
        if (const auto place = places[*row]) followed.push(place == row ? key : key_of(after, row_key, *place));
    }
    return followed;
}

Selection selection_in(const Node& node) {
    const Value& kind = node.value("selection");
    return kind == "single" ? Selection::single : kind == "multiple" ? Selection::multiple : Selection::none;
}

using RowNumbers = std::vector<std::size_t>;

/// Lays out the components of the columns that have a `cell`.
class TemplateCells final : public CellHost {
public:
    /// `slots` has an empty name for a column of values.
    TemplateCells(Node& table, const std::vector<std::string>& slots) : table_(table), slots_(slots) {}

    ImVec2 cell_size(std::size_t /*row*/, std::size_t /*column*/) override { return {}; }

    Widths cell_widths(std::size_t row, std::size_t column) override {
        // Reading it has the table measured again when it changes.
        table_.children(slots_[column]).node(row);
        return cell(row, column).widths();
    }

    float cell_height(std::size_t row, std::size_t column, float width) override {
        return cell(row, column).heights(width_in(row, column, width)).natural;
    }

    bool draw_cell(std::size_t row, std::size_t column, const Rect& rect, float align) override {
        if (slots_[column].empty()) return false;
        const ImVec2 size(width_in(row, column, rect.width), cell_height(row, column, rect.width));
        const Rect box = table_.box();
        Children child = cell(row, column);
        child.place({rect.x - box.x + std::floor((rect.width - size.x) * align),
                     rect.y - box.y + std::floor((rect.height - size.y) / 2), size.x, size.y});
        const bool is_disabled = table_.boolean("disabled");
        const ImGuiID active_before = *detail::watch_focus().active;
        if (is_disabled) ImGui::BeginDisabled();
        child.draw();
        if (is_disabled) ImGui::EndDisabled();
        is_in_use = is_in_use || *detail::watch_focus().active != active_before;
        return true;
    }

    /// The user types or drags in one of those that it has drawn.
    bool is_in_use = false;

private:
    Children cell(std::size_t row, std::size_t column) { return table_.children(slots_[column]).only(row); }

    float width_in(std::size_t row, std::size_t column, float room) {
        const Widths own = cell(row, column).widths();
        return own.fills || own.spans ? room : std::min(own.natural, room);
    }

    Node& table_;
    const std::vector<std::string>& slots_;
};

class Table : public Widget {
public:
    void update(Node& node) override {
        const Value rows_before = sources_.rows;
        const std::optional<RowNumbers> changed = read_sources(node);
        TemplateCells cells(node, slots_);
        if (changed && theme_ == node.theme() && std::ranges::all_of(slots_, &std::string::empty)) {
            view_.measure_rows(theme_, *changed);
        } else {
            view_.measure(theme_ = node.theme(), &cells);
        }
        if (!changed || touches_selection(node, *changed)) update_selection(node, rows_before);
    }

    Widths widths(Node& node) override { return view_.widths(node.theme()); }

    Heights heights(Node& node, float width) override {
        TemplateCells cells(node, slots_);
        return view_.heights(node.theme(), width, visible_rows(node), &cells);
    }

    /// Cells are placed as they are drawn. One that a script asks for is first placed roughly, to bring the table into
    /// view.
    void arrange(Node& node, ImVec2 size) override {
        if (revealed_) node.children(revealed_->slot).only(revealed_->row).place({0, 0, size.x, size.y});
    }

    void reveal(Node& node, std::string_view slot) override {
        const std::size_t slash = slot.rfind('/');
        const std::optional<std::size_t> row = detail::array_index(slot.substr(slash + 1));
        revealed_ = row ? Revealed{std::string(slot.substr(0, slash)), *row} : Revealed{std::string(slot), 0};
        node.invalidate();
    }

    void draw(Node& node) override {
        if (revealed_) {
            view_.scroll_to(std::exchange(revealed_, std::nullopt)->row);
            node.invalidate();
        }
        TemplateCells cells(node, slots_);
        const TableInput input = view_.draw(node.theme(), node.box(), &cells);
        is_cell_in_use_ = cells.is_in_use;
        if (is_order_stale_ && !is_cell_in_use_) node.invalidate();
        if (input.sorted_column) {
            // Ascending, descending, and then as the data has them.
            const std::string name = sources_.columns[*input.sorted_column]["key"].text();
            node.write("sortBy", sources_.sort_by == name ? "-" + name : sources_.sort_by == "-" + name ? "" : name);
        }
        if (!input.rows.empty() && !is_read_only_ && !node.boolean("disabled") &&
            select(node, changed_selection(input)))
            node.trigger();
    }

    bool takes_input() const override { return true; }
    /// To follow the selected rows.
    bool must_stay() const override { return selects_by_index_; }
    Rect control(ImVec2 size, std::size_t part) const override { return view_.row_rect(size.x, part); }

private:
    struct Sources {
        Value columns;
        Value rows;
        Value row_key;
        Value sort_by;
        Value filter;

        /// Columns with a bound label are built anew whenever anything is resolved.
        bool same(const Sources& other) const { return rows.same(other.rows) && same_but_for_values(other); }
        bool same_but_for_values(const Sources& other) const {
            return rows.size() == other.rows.size() && same_but_for_rows(other);
        }
        bool same_but_for_rows(const Sources& other) const {
            return columns == other.columns && row_key == other.row_key && sort_by == other.sort_by &&
                   filter == other.filter;
        }
    };

    struct Revealed {
        std::string slot;
        std::size_t row = 0;
    };

    /// True if other columns have components than did before.
    bool find_slots(Node& node, const Sources& sources) {
        std::vector<std::string> slots;
        for (std::size_t i = 0; i < std::min(sources.columns.size(), most_columns); ++i) {
            const std::string name = "columns/" + std::to_string(i) + "/cell";
            const Children cells = node.children(name);
            // Cells of another list would show, and edit, the wrong rows.
            const bool fits = cells.items().same(sources.rows) || cells.items() == sources.rows ||
                              (!cells.items().is_defined() && cells.size() == sources.rows.size());
            slots.push_back(fits && cells.size() > 0 ? name : "");
            if (!fits && cells.size() > 0)
                node.report(Severity::warning, "columns",
                            {Code::data_error,
                             "A column's 'cell' must repeat over the same list as 'rows', so it shows its 'key'."});
        }
        return std::exchange(slots_, slots) != slots;
    }

    Value key(std::size_t row) const { return key_of(sources_.rows, sources_.row_key, row); }

    /// False if that is the selection already.
    bool select(Node& node, const Value& keys) {
        if (keys == selected_) return false;
        value_ = selected_ = keys;
        are_keys_stale_ = true;
        node.write("value", keys);
        return true;
    }

    bool is_selected(std::size_t row) const { return !keys_.empty() && keys_.contains(key(row).text()); }

    IMA2UI_NOINLINE void update_selection(Node& node, const Value& rows_before) {
        selection_ = selection_in(node);
        const Value& value = node.value("value");
        is_read_only_ = selection_ != Selection::none && node.check_read_only();
        selected_ = as_list(value);
        // A selection that came with the new rows is meant for them.
        const bool is_as_it_was = value.same(value_);
        value_ = value;
        if (is_as_it_was && !is_read_only_ && selection_ != Selection::none && !rows_before.same(sources_.rows))
            select(node, followed_keys(selected_, rows_before, sources_.rows, sources_.row_key));
        keys_.clear();
        are_keys_stale_ = false;
        selects_by_index_ = false;
        for (const Value& key : selected_.items()) {
            keys_.insert(key.text());
            selects_by_index_ = selects_by_index_ || keyless_row(key, sources_.rows, sources_.row_key);
        }
        view_.set_selection(selection_, [this](std::size_t row) { return is_selected(row); });
    }

    /// In a long table where only a few rows have changed, come or gone, it looks at those alone, and returns them.
    IMA2UI_NOINLINE std::optional<RowNumbers> read_sources(Node& node) {
        Sources sources{list_in(node, "columns"), list_in(node, "rows"), node.value("rowKey"), node.text("sortBy"),
                        node.text("filter")};
        const bool has_other_cells = find_slots(node, sources);
        const bool has_changed = has_other_cells || !sources.same(sources_);
        std::optional<RowNumbers> changed = has_changed && !has_other_cells ? few_changed_rows(sources) : std::nullopt;
        if (changed) {
            sources_ = std::move(sources);
            view_.change_rows(current_rows(), *changed, [this](std::size_t row) { return is_selected(row); });
        } else if (has_changed || (is_order_stale_ && !is_cell_in_use_)) {
            // A row must not be sorted or filtered away from under the user's hands.
            is_order_stale_ = is_cell_in_use_ && !has_other_cells && sources.same_but_for_values(sources_);
            set_data(std::move(sources));
        }
        return changed;
    }

    std::optional<RowNumbers> few_changed_rows(const Sources& sources) const {
        constexpr std::size_t long_table = 256;
        const std::size_t count = sources_.rows.size();
        if (count < long_table || is_cell_in_use_ || is_order_stale_ || !sources.same_but_for_rows(sources_))
            return std::nullopt;
        return detail::few_changed_items(sources_.rows, sources.rows, count / 2);
    }

    IMA2UI_NOINLINE bool touches_selection(Node& node, const RowNumbers& changed) const {
        // An index that is selected must follow its row.
        const auto is_selected_index = [&](std::size_t row) {
            return !keys_.empty() && keys_.contains(std::to_string(row));
        };
        return are_keys_stale_ || selection_ != selection_in(node) || !node.value("value").same(value_) ||
               std::ranges::any_of(changed, is_selected_index) ||
               (selection_ != Selection::none && is_read_only_ != node.check_read_only());
    }

    TableRows current_rows() const {
        std::vector<std::array<Value, 2>> members;
        members.reserve(slots_.size());
        for (std::size_t i = 0; i < slots_.size(); ++i)
            members.push_back({sources_.columns[i]["key"].text(), sources_.columns[i]["toneKey"]});
        auto cell = [rows = sources_.rows, members = std::move(members), slots = slots_](std::size_t row,
                                                                                         std::size_t column) {
            const auto& [shown, tone] = members[column];
            TableCell found{detail::child_at(rows[row], shown.string())};
            if (tone.is_string()) found.tone = tint_of(detail::child_at(rows[row], tone.string()));
            found.is_hosted = !slots[column].empty();
            return found;
        };
        auto key = [rows = sources_.rows, name = sources_.row_key](std::size_t row) { return key_of(rows, name, row); };
        return {sources_.rows.size(), std::move(cell), std::move(key)};
    }

    void set_data(Sources sources) {
        sources_ = std::move(sources);
        if (is_order_stale_) return view_.set_rows(current_rows());
        std::vector<TableColumn> columns;
        std::optional<TableSort> sort;
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            const Value& given = sources_.columns[i];
            const std::string name = given["key"].text();
            columns.push_back(column_of(given));
            columns.back().grows = columns.back().grows || !slots_[i].empty();
            if (name.empty() || sort) continue;
            if (sources_.sort_by == name || sources_.sort_by == "-" + name) sort = {i, sources_.sort_by != name};
        }
        view_.set_data(std::move(columns), current_rows(), sort, sources_.filter.string());
    }

    /// Keys of rows that are filtered out or yet to come stay selected.
    Value changed_selection(const TableInput& input) const {
        if (selection_ == Selection::single) return Value::array({key(input.rows[0])});
        Keys left_out;
        if (!input.selects) {
            for (const std::size_t row : input.rows) left_out.insert(key(row).text());
        }
        Value chosen = Value::array();
        const auto keep = [&](const Value& one) {
            if (left_out.insert(one.text()).second) chosen.push(one);
        };
        for (const Value& one : selected_.items()) keep(one);
        for (const std::size_t row : input.rows) keep(key(row));
        return chosen;
    }

    Sources sources_;
    std::vector<std::string> slots_;
    std::optional<Revealed> revealed_;
    Selection selection_ = Selection::none;
    bool is_read_only_ = false;
    bool selects_by_index_ = false;
    bool is_cell_in_use_ = false;
    bool is_order_stale_ = false;
    /// The property as it was last read or written, and its keys.
    Value value_;
    Value selected_;
    Keys keys_;
    bool are_keys_stale_ = false;
    /// What it was measured with.
    Theme theme_;
    TableView view_;
};

}  // namespace

WidgetFactory table_widget() { return widget<Table>(); }

}  // namespace ima2ui::tools
