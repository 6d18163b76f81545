// The user's changes are view state until they are saved. Only then do they reach `value`, and the agent.

#include <unordered_set>

#include "catalog/openui/views/calendar_flyout.hpp"
#include "catalog/openui/views/columns.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/row_matching.hpp"
#include "catalog/views/typed_number.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/pointer.hpp"

namespace ima2ui::openui {
namespace {

enum class Editor : std::uint8_t { text, number, date, select };

struct Column {
    Editor editor = Editor::text;
    std::vector<Option> options;

    std::size_t option_with(const Value& value) const {
        const auto found = std::ranges::find(options, value.text(), [](const Option& one) { return one.value.text(); });
        return static_cast<std::size_t>(found - options.begin());
    }

    Value shown(const Value& value, const Words& words) const {
        if (const auto day = editor == Editor::date ? parse_day(value) : std::nullopt) return day_text(*day, words);
        const std::size_t option = options.empty() ? 0 : option_with(value);
        return option < options.size() ? options[option].label : value;
    }
};

struct Place {
    std::size_t row = 0;
    std::size_t column = 0;

    bool operator==(const Place& other) const = default;
};

/// The rows, with the user's changes over them.
struct Sheet {
    std::vector<Column> columns;
    Value rows;
    /// For each row, its id or, where that is missing or taken, its place. A change follows it when rows move.
    std::vector<std::string> keys;
    /// By a row's key, an array with the changed cells.
    Value changes;

    const Value& saved(const Place& place) const { return rows[place.row]["values"][place.column]; }
    const Value& change(const Place& place) const { return changes[keys[place.row]][place.column]; }
    bool is_changed(const Place& place) const { return !change(place).is_nothing() && change(place) != saved(place); }
    const Value& value(const Place& place) const { return is_changed(place) ? change(place) : saved(place); }
    /// For each row an object with its cells, as rows are matched by their members.
    Value cells() const {
        Value all = Value::array();
        for (const Value& row : rows.items()) {
            Value members = Value::object();
            for (const Value& cell : row["values"].items())
                members.set(std::to_string(members.size()), cell.is_defined() ? cell : nullptr);
            all.push(std::move(members));
        }
        return all;
    }
    /// True if text that is no number was typed in a column of numbers.
    bool is_invalid(const Place& place) const {
        return columns[place.column].editor == Editor::number && is_changed(place) && !change(place).string().empty();
    }

    template <typename Visit>
    void for_each_change(const Visit& visit) const {
        for (Place place; place.row < keys.size() && changes.size() > 0; ++place.row) {
            for (place.column = 0; place.column < std::min(columns.size(), changes[keys[place.row]].size());
                 ++place.column) {
                if (is_changed(place)) visit(place);
            }
        }
    }
};

Column column_of(Node& node, const Value& given) {
    const Value& type = given["type"];
    Column column{type == "number"        ? Editor::number
                  : type == "date-single" ? Editor::date
                  : type == "select"      ? Editor::select
                                          : Editor::text,
                  {}};
    const Value options = as_list(column.editor == Editor::select ? given["options"] : Value());
    for (std::size_t i = 0; i < count_shown(node, "columns", options.size()); ++i) {
        const Value& value = options[i].is_object() ? options[i]["value"] : options[i];
        column.options.push_back({value, options[i]["label"].is_nothing() ? value : options[i]["label"]});
    }
    return column;
}

/// JSON has no gaps, so those before the cell are filled with null.
void set_cell(Value& cells, std::size_t column, Value value) {
    while (!cells.is_array() || cells.size() <= column) cells.push(nullptr);
    cells.edit(column) = std::move(value);
}

/// The changes of rows that are known by their place, after the rows have changed.
Value followed_changes(const Sheet& before, const Sheet& after) {
    std::vector<std::optional<std::size_t>> places;
    Value changes;
    for (const auto& [key, cells] : after.changes.members()) {
        const std::optional<std::size_t> row = detail::array_index(key.string());
        if (!row || *row >= before.rows.size()) {
            changes.set(key, cells);
            continue;
        }
        if (places.empty()) places = match_rows(before.cells(), after.cells());
        if (places[*row]) changes.set(after.keys[*places[*row]], cells);
    }
    return changes;
}

/// Makes each cell an item that opens its editor.
class CellEditor final : public CellHost {
public:
    std::shared_ptr<const Sheet> sheet;

    /// For the frame that follows.
    void draw_for(Node& node) { node_ = &node; }
    /// Rows may have moved, and an editor must not end up on another.
    void follow_rows() {
        const bool has_id = open_key_.starts_with('=');
        if (!open_ || (open_->row < sheet->keys.size() && sheet->keys[open_->row] == open_key_ &&
                       (has_id || sheet->rows[open_->row] == open_row_) && open_->column < sheet->columns.size()))
            return list_.forget();
        open_.reset();
    }

    ImVec2 cell_size(std::size_t /*row*/, std::size_t /*column*/) override { return {}; }

    bool draw_cell(std::size_t row, std::size_t column, const Rect& rect, float /*align*/) override {
        const Theme& theme = node_->theme();
        const Place place{row, column};
        const Rect field =
            inset(rect, -ems(theme, 0.3F), std::floor((rect.height - theme.control_height) / 2) + theme.hairline);
        const Editor editor = sheet->columns[column].editor;
        const bool is_typed_in = open_ == place && (editor == Editor::text || editor == Editor::number);
        ImGui::PushID(static_cast<int>(row));
        ImGui::PushID(static_cast<int>(column));
        is_typed_in ? draw_field(theme, place, field) : draw_button(theme, place, field);
        ImGui::PopID();
        ImGui::PopID();
        return is_typed_in;
    }

private:
    void draw_button(const Theme& theme, const Place& place, const Rect& field) {
        if (left_ == place) ImGui::SetKeyboardFocusHere();
        if (left_ == place) left_.reset();
        const Press state = press(0, field);
        if (sheet->is_changed(place)) fill(field, with_alpha(theme.accent, 0.18F), theme.control_rounding);
        if (sheet->is_invalid(place)) outline(field, theme.error, theme.control_rounding, theme.hairline);
        if (state.hovered || open_ == place)
            outline(field, open_ == place ? theme.accent : with_alpha(theme.text, 0.3F), theme.control_rounding,
                    theme.hairline);
        const Column& column = sheet->columns[place.column];
        if (state.pressed) open(theme, place);
        if (open_ != place) return;
        if (column.editor == Editor::select) {
            if (const auto picked = list_.draw(*node_, field, column.options))
                change(place, column.options[*picked].value);
            if (!list_.is_open()) open_.reset();
        } else if (column.editor == Editor::date) {
            if (const auto picked = calendar_.draw(theme, field)) change(place, iso_text(*picked));
            if (!calendar_.is_open()) open_.reset();
        }
    }

    void open(const Theme& theme, const Place& place) {
        const Column& column = sheet->columns[place.column];
        const Value& value = sheet->value(place);
        open_ = place;
        open_key_ = sheet->keys[place.row];
        open_row_ = sheet->rows[place.row];
        frames_open_ = 0;
        if (column.editor == Editor::select) return list_.open(theme, column.options, column.option_with(value));
        const bool is_number = value.is_number() || (column.editor == Editor::number && !sheet->is_changed(place));
        if (column.editor != Editor::date)
            return text_.load(is_number ? localized_number(value.text(), node_->number_symbols()) : value.text());
        calendar_.calendar.chosen = parse_day(value);
        calendar_.open(node_->now());
    }

    void draw_field(const Theme& theme, const Place& place, const Rect& field) {
        // ImGui takes a frame or two to hand a field the focus.
        constexpr int patience = 4;
        const bool is_number = sheet->columns[place.column].editor == Editor::number;
        if (frames_open_++ == 0) ImGui::SetKeyboardFocusHere();
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                            {ems(theme, 0.3F), std::max(0.0F, std::floor((field.height - theme.em) / 2))});
        const bool has_typed = text_.edit(1, field, ImGuiInputTextFlags_AutoSelectAll);
        ImGui::PopStyleVar();
        outline(field, theme.accent, theme.control_rounding, theme.hairline);
        if (has_typed) {
            const Value number = is_number || sheet->saved(place).is_number()
                                     ? read_typed_number(text_.text(), node_->number_symbols()).number
                                     : Value();
            change(place, number.is_defined() ? number : Value(text_.text()));
        }
        if (ImGui::IsItemActive() || (frames_open_ < patience && !ImGui::IsItemDeactivated())) return;
        open_.reset();
        // After Enter or Escape the keyboard goes on from the cell.
        if (ImGui::IsItemFocused() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) left_ = place;
    }

    void change(const Place& place, Value value) {
        Value changes = sheet->changes;
        set_cell(changes.edit(sheet->keys[place.row]), place.column,
                 value.text() == sheet->saved(place).text() ? nullptr : std::move(value));
        node_->set_state("changes", std::move(changes));
    }

    Node* node_ = nullptr;
    std::optional<Place> open_;
    std::string open_key_;
    Value open_row_;
    int frames_open_ = 0;
    std::optional<Place> left_;
    FieldText text_;
    OptionFlyout list_;
    CalendarFlyout calendar_;
};

class EditableTable : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        auto sheet = std::make_shared<Sheet>();
        // What the user has saved stands until the agent gives other data.
        const Value& saved_over = node.state("savedOver");
        const bool is_current = !saved_over.is_defined() || saved_over == node.value("data");
        sheet->rows = as_list(node.value(node.value("value").is_array() && is_current ? "value" : "data"));
        sheet->changes = node.state("changes");
        std::unordered_set<std::string> taken;
        for (const Value& row : sheet->rows.items()) {
            const std::string id = "=" + node.as_text(row["id"]).text();
            sheet->keys.push_back(id.size() > 1 && taken.insert(id).second ? id : std::to_string(sheet->keys.size()));
        }
        if (editor_.sheet && sheet->changes.size() > 0 && !editor_.sheet->rows.same(sheet->rows)) {
            if (Value changes = followed_changes(*editor_.sheet, *sheet); changes != sheet->changes)
                node.set_state("changes", sheet->changes = std::move(changes));
        }
        const Value given = as_list(node.value("columns"));
        std::vector<TableColumn> columns;
        for (std::size_t i = 0; i < count_shown(node, "columns", given.size(), most_columns); ++i) {
            sheet->columns.push_back(column_of(node, given[i]));
            columns.push_back(heading_of(given[i], *sheet, i));
        }
        view_.set_data(std::move(columns),
                       {sheet->keys.size(),
                        [sheet, words = node.theme().words](std::size_t row, std::size_t column) {
                            return TableCell{sheet->columns[column].shown(sheet->value({row, column}), *words)};
                        },
                        [sheet](std::size_t row) { return Value(sheet->keys[row]); }},
                       std::nullopt);
        view_.measure(theme, nullptr, row_spacing);

        std::size_t count = 0;
        can_save_ = true;
        sheet->for_each_change([&](const Place& place) {
            ++count;
            can_save_ = can_save_ && !sheet->is_invalid(place);
        });
        const std::string counted =
            count == 0 ? ""
                       : fill_in(count == 1 ? theme.words->one_change : theme.words->changes, {std::to_string(count)});
        summary_.set(theme, can_save_ ? counted : number_error({}, node.number_symbols(), *theme.words),
                     small_text(theme));
        reset_.set(theme, theme.words->reset, small_text(theme));
        save_.set(theme, theme.words->save_changes, small_text(theme));
        editor_.sheet = std::move(sheet);
        editor_.follow_rows();
    }

    Widths widths(Node& node) override { return view_.widths(node.theme()); }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        Heights own = view_.heights(theme, width, most_rows_shown);
        own.natural += summary_.empty() ? 0 : theme.gap + theme.control_height;
        return own;
    }

    void arrange(Node& node, ImVec2 size) override {
        const Theme& theme = node.theme();
        table_ = {0, 0, size.x, size.y - (summary_.empty() ? 0 : theme.gap + theme.control_height)};
        summary_rect_ = {0, table_.height + theme.gap, size.x, theme.control_height};
        save_rect_ = take_right(summary_rect_, std::min(size.x * 0.6F, save_.width() + 2 * theme.control_padding));
        take_right(summary_rect_, theme.label_gap);
        reset_rect_ = take_right(summary_rect_, std::min(size.x * 0.35F, reset_.width() + 2 * theme.control_padding));
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const ImVec2 corner = node.box().min();
        paint_table_ground(theme, moved(table_, corner));
        editor_.draw_for(node);
        view_.draw(theme, moved(table_, corner), &editor_);
        if (summary_.empty()) return;
        summary_.draw(theme, moved(summary_rect_, corner), can_save_ ? theme.muted : theme.error);
        const auto button = [&](int part, const Rect& rect, Line& label, Emphasis emphasis) {
            const Press state = press(part, moved(rect, corner));
            label.draw(theme, moved(rect, corner), paint_button(theme, moved(rect, corner), emphasis, state), 0.5F);
            return state.pressed;
        };
        if (button(0, reset_rect_, reset_, Emphasis::borderless)) node.set_state("changes", Value());
        ImGui::BeginDisabled(!can_save_);
        if (button(1, save_rect_, save_, Emphasis::primary)) save(node);
        ImGui::EndDisabled();
    }

    bool takes_input() const override { return true; }

    /// The cells row by row, and after them Reset and Save.
    Rect control(ImVec2 /*size*/, std::size_t part) const override {
        const std::size_t columns = editor_.sheet->columns.size();
        const std::size_t cells = columns * editor_.sheet->keys.size();
        if (part < cells) return view_.cell_rect(part / columns, part % columns);
        return summary_.empty() ? Rect() : part == cells ? reset_rect_ : save_rect_;
    }

private:
    static TableColumn heading_of(const Value& given, const Sheet& sheet, std::size_t column) {
        Decimals decimals;
        for (std::size_t row = 0; row < sheet.keys.size(); ++row) decimals.add(sheet.value({row, column}));
        const double width = std::clamp(detail::to_number(given["width"]).value_or(0), 0.0, 1000.0);
        return {.title = given["header"].string().empty() ? given["key"] : given["header"],
                .align = sheet.columns[column].editor == Editor::number ? Align::end : Align::start,
                .decimals = decimals.count(),
                .is_sortable = false,
                .width = static_cast<float>(width) / browser_em};
    }

    void save(Node& node) const {
        const Sheet& sheet = *editor_.sheet;
        Value rows = sheet.rows;
        sheet.for_each_change([&](const Place& place) {
            set_cell(rows.edit(place.row).edit("values"), place.column, sheet.change(place));
        });
        node.write("value", std::move(rows));
        node.set_state("changes", Value());
        node.set_state("savedOver", node.value("data"));
        node.trigger("action", "Save Changes", {});
    }

    TableView view_;
    CellEditor editor_;
    bool can_save_ = true;
    Line summary_;
    Line reset_;
    Line save_;
    Rect table_;
    Rect summary_rect_;
    Rect reset_rect_;
    Rect save_rect_;
};

}  // namespace

void bind_editable_table(Catalog& catalog) { catalog.bind("EditableTable", widget<EditableTable>()); }

}  // namespace ima2ui::openui
