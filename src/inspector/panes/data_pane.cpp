#include "src/inspector/panes/data_pane.hpp"

#include <algorithm>

#include "protocol/base/json_reader.hpp"
#include "protocol/base/json_writer.hpp"

namespace ima2ui::inspector {
namespace {

constexpr std::size_t parts_at_a_time = 100;
/// A container with more parts starts closed.
constexpr std::size_t small_container = 24;
constexpr std::size_t most_readers = 50;
constexpr std::size_t editable_value_bytes = std::size_t{64} << 10U;

}  // namespace

std::string DataPane::key_of(const DataPlace& place) { return Value::array({place.surface, place.path.text()}).json(); }

void DataPane::add(const DataPlace& place, const Value& value, const std::optional<DataPlace>& selected) {
    const std::size_t depth = place.path.size();
    const std::string key = value.size() > 0 ? key_of(place) : "";
    const auto opened = opened_.find(key);
    const bool by_default =
        depth == 0 || (depth == 1 && value.size() <= small_container && nodes_.size() < parts_at_a_time);
    const bool is_open = value.size() > 0 && (opened != opened_.end() ? opened->second : by_default);
    nodes_.push_back({place, value, is_open});
    if (!is_open) return;

    const auto asked = listed_.find(key);
    const std::size_t count = std::min(value.size(), asked != listed_.end() ? asked->second : parts_at_a_time);
    const bool leads_on = selected && selected->surface == place.surface && selected->path.size() > depth &&
                          selected->path.starts_with(place.path);
    const Value wanted = leads_on ? Value(selected->path[depth]) : Value();
    const Value keys = value.is_object() ? value.keys() : Value();
    bool has_wanted = !leads_on || !detail::child_at(value, wanted.string()).is_defined();
    for (std::size_t i = 0; i < count; ++i) {
        const Value segment = value.is_object() ? keys[i] : Value(std::to_string(i));
        has_wanted = has_wanted || segment == wanted;
        add({place.surface, place.path / segment}, detail::child_at(value, segment.string()), selected);
    }
    if (!has_wanted) add({place.surface, place.path / wanted}, detail::child_at(value, wanted.string()), selected);
    if (const std::size_t rest = value.size() - count - (has_wanted ? 0 : 1); rest > 0)
        nodes_.push_back({.place = place, .left_out = rest});
}

void DataPane::draw_node(Ui& ui, Investigation& investigation, const Node& node, const Rect& rect) {
    const Pointer& path = node.place.path;
    const bool is_pressed = ui.selectable(rect, node.left_out == 0 && investigation.place == node.place).pressed;
    Line line(ui, rect, ui.ems(0.5F));
    line.skip(
        std::min(static_cast<float>(path.size() + (node.left_out > 0 ? 1 : 0)) * ui.ems(0.7F), rect.width * 0.6F));
    if (line.twisty(node.value.size() > 0, node.is_open)) {
        opened_[key_of(node.place)] = !node.is_open;
        is_stale_ = true;
    } else if (is_pressed && node.left_out > 0) {
        listed_.try_emplace(key_of(node.place), parts_at_a_time).first->second *= 4;
        is_stale_ = true;
    } else if (is_pressed) {
        investigation.select_place(node.place);
    }
    if (node.left_out > 0) return line.text(grouped(node.left_out) + " more", ui.theme.link);

    const Playhead& playhead = investigation.playhead;
    if (!node.is_open && playhead.motion() != Playhead::Motion::following) {
        const Surface* old = investigation.before().find(node.place.surface);
        const Value& before = old != nullptr ? read(old->data_model, path) : Value();
        if (!before.same(node.value) && (node.value.size() > small_container || before != node.value))
            line.right_icon("dot", before.is_defined() ? ui.changed : ui.added);
    }
    if (path.size() == 0) line.text(node.place.surface, ui.theme.text, Face::strong);
    if (path.size() > 0) line.text(path[path.size() - 1], ui.theme.text, Face::code, 0.6F);
    if (node.value.is_array()) line.text(counted(node.value.size(), "item"), ui.theme.muted, Face::small);
    if (!node.is_open && !node.value.is_array()) line.text(brief(node.value), ui.color_of(node.value), Face::code);
}

void DataPane::draw_tree(Ui& ui, Investigation& investigation) {
    const std::optional<DataPlace> selected = investigation.place;
    if (built_for_.second != investigation.selections && selected) {
        DataPlace above{selected->surface, {}};
        for (std::size_t i = 0; i < selected->path.size(); above.path = above.path / Value(selected->path[i++]))
            opened_[key_of(above)] = true;
        reveal_.ask();
    }
    const bool is_stale = std::exchange(is_stale_, false);
    if (has_changed(built_for_, {investigation.stamp(), investigation.selections}) || is_stale) {
        nodes_.clear();
        for (const Surface& surface : investigation.now().surfaces) add({surface.id, {}}, surface.data_model, selected);
    }
    if (reveal_.is_due() && selected) {
        const auto node = std::ranges::find(nodes_, *selected, &Node::place);
        if (node != nodes_.end()) Ui::reveal(static_cast<std::size_t>(node - nodes_.begin()), ui.row);
    }
    if (nodes_.empty()) ui.notice("No surface", "Its data model will be listed here.");
    Ui::rows(nodes_.size(), ui.row,
             [&](std::size_t i, const Rect& rect) { draw_node(ui, investigation, nodes_[i], rect); });
}

void DataPane::draw_editor(Ui& ui, Investigation& investigation, const Value& value) {
    const DataPlace place = *investigation.place;
    if (!edited_ || edited_->first != place || !edited_->second.same(value)) {
        edited_ = {place, value};
        std::string text;
        if (value.is_defined()) detail::append_json(text, value, editable_value_bytes);
        editor_.load(text);
        fault_.clear();
    }
    if (editor_.text().size() > editable_value_bytes)
        return ui.paragraph("It is too large to edit whole. Select a part of it.", ui.theme.muted, Face::small);
    Line line(ui, Ui::next(ui.ems(2.1F)));
    if (ui.field("A value, as JSON", editor_, line.rest(ui.ems(1.7F)), Face::code,
                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        const Result<Value> typed = detail::parse_exact_json(editor_.text());
        fault_ = typed ? "" : typed.error().message + " Text goes in double quotes.";
        if (typed) investigation.act(Write{place.surface, place.path, *typed});
    }
    const bool is_typing = ImGui::IsItemActive();
    if (!fault_.empty() || is_typing)
        ui.paragraph(fault_.empty() ? "Enter writes it." : fault_, fault_.empty() ? ui.theme.muted : ui.theme.error,
                     Face::small);
}

void DataPane::draw_details(Ui& ui, Investigation& investigation) {
    const DataPlace place = *investigation.place;
    const Surface* live = investigation.client().state.find(place.surface);
    if (live == nullptr)
        return ui.notice(path_text(place.path), "Its surface does not exist at this point of the timeline.");
    const Surface surface = *live;
    const Value& value = read(surface.data_model, place.path);
    if (has_changed(read_for_, {investigation.stamp(), investigation.selections})) {
        readers_ = readers_of(investigation.client().environment, surface, place.path, most_readers);
    }

    Line title(ui, Ui::next(ui.ems(1.9F)), ui.ems(0.3F));
    title.skip(ui.pad - ui.ems(0.3F));
    std::string& stop = investigation.playhead.stops.path;
    const std::string path = path_text(place.path);
    if (title.right_button({.icon = "delete",
                            .tip = "Remove this value",
                            .is_enabled = value.is_defined() && place.path.size() > 0})) {
        investigation.act(Write{place.surface, place.path, {}});
    }
    if (title.right_button({.icon = "flag", .tip = "Stop on this path", .is_on = stop == path}))
        stop = stop == path ? "" : path;
    writer_link(title, investigation, place.surface, place.path);
    title.text(path, ui.theme.text, Face::strong);
    draw_editor(ui, investigation, value);

    ui.heading("Read by");
    if (readers_.empty()) ui.paragraph("No component reads it.", ui.theme.muted);
    Ui::rows(readers_.size(), ui.row, [&](std::size_t i, const Rect& rect) {
        const Reader& reader = readers_[i];
        if (ui.selectable(rect).pressed) investigation.select_element(reader.element);
        Line line(ui, rect);
        line.right_text(reader.property, ui.theme.muted);
        line.text(reader.type, ui.theme.text);
        line.text(reader.element.component, ui.theme.muted, Face::code);
    });
    if (readers_.size() >= most_readers) ui.paragraph("Only the first are listed.", ui.theme.muted, Face::small);
}

void DataPane::draw(Ui& ui, Investigation& investigation, Rect rect) {
    cut_top(rect, ui.ems(0.3F));
    std::optional<Rect> details;
    if (investigation.place) {
        details_height_ = std::clamp(details_height_, 5.0F, std::max(5.0F, rect.height / ui.theme.em - 4));
        details = cut_bottom(rect, ui.ems(details_height_));
        ui.splitter("Resize the data", cut_bottom(rect, ui.ems(0.3F)), Axis::vertical, details_height_, -1);
    }
    if (Ui::begin_pane("data", rect)) draw_tree(ui, investigation);
    Ui::end_pane();
    if (!details) return;
    if (Ui::begin_pane("path", *details)) draw_details(ui, investigation);
    Ui::end_pane();
}

}  // namespace ima2ui::inspector
