#include "src/inspector/panes/element_pane.hpp"

#include <algorithm>

#include "protocol/base/coercion.hpp"
#include "protocol/definition/common_keys.hpp"
#include "protocol/evaluate/ui_state.hpp"
#include "renderer/frame/renderer_access.hpp"
#include "src/inspector/panes/preview.hpp"

namespace ima2ui::inspector {
namespace {

using detail::Component;

constexpr std::size_t most_reads = 12;
constexpr std::size_t most_element_problems = 10;
constexpr std::size_t value_bytes = 400;
/// Longer text is cut on the screen, and can still be copied whole.
constexpr std::size_t source_bytes = 16384;

/// A name, and beside it a value that wraps.
void pair_row(Ui& ui, std::string_view name, std::string_view value, ImU32 color) {
    const float column = ui.ems(5.5F);
    const float room = ImGui::GetContentRegionAvail().x - 2 * ui.pad - column;
    const float margin = ui.ems(0.2F);
    const Rect rect = Ui::next(std::max(ui.ems(0.93F), ui.wrapped_height(value, Face::code, room)) + 2 * margin);
    ui.print({rect.x + ui.pad, rect.y + margin + ui.ems(0.47F)}, name, ui.theme.muted, Face::body,
             column - ui.ems(0.3F));
    ui.print_wrapped({rect.x + ui.pad + column, rect.y + margin}, value, color, Face::code, room);
}

}  // namespace

void ElementPane::gather(const Ui& ui, Investigation& investigation, const Surface& surface,
                         const Component& component) {
    const detail::Scope scope =
        scope_at(investigation.client().environment, surface, component, investigation.element->scope);
    detail::Reads reads;
    detail::Evaluator evaluator(investigation.client().environment, surface, component, scope, &reads);
    const auto evaluated = [&](std::string name, const Value& raw, const detail::Expr& expr) {
        reads.clear();
        const Value value = evaluator.evaluate(expr, name);
        const bool is_plain = expr.as<detail::Binding>() != nullptr || value == raw;
        return std::pair(value,
                         Fact{std::move(name), is_plain ? Value() : raw, brief(value, value_bytes),
                              value.is_defined() ? ui.color_of(value) : ui.theme.warning, reads_in(reads, scope)});
    };
    const bool is_statement = surface.statements.is_defined();
    if (is_statement) {
        for (const detail::Prop& prop : component.props) {
            if (!prop.is_structural) properties_.push_back(evaluated(prop.name.text(), {}, prop.value).second);
        }
        statement_ =
            detail::abridged(surface.statements[component.source["statement"].string()].string(), source_bytes);
        source_ = detail::abridged(surface.source(), source_bytes);
    }
    for (const auto& [key, raw] : component.source.members()) {
        if (is_statement) break;
        const auto common = detail::common_key(key.string(), component.definition, component.dialect);
        if (key == "id" || key == "component" || (common == detail::CommonKey::checks && !component.checks.empty()))
            continue;
        const Value name = common == detail::CommonKey::accessibility ? Value("accessibility") : key;
        const auto prop = std::ranges::find(component.props, name, &detail::Prop::name);
        const auto slot = std::ranges::find(component.slots, key.string(), &detail::Slot::name);
        const auto* repeated = slot != component.slots.end() ? std::get_if<detail::Template>(&slot->source) : nullptr;
        if (repeated != nullptr) {
            auto [rows, fact] = evaluated(key.text(), raw, {detail::Binding{repeated->path}});
            fact.shown = counted(rows.size(), "row") + " of " + repeated->component_id.text();
            fact.color = rows.size() > 0 ? ui.theme.text : ui.theme.warning;
            properties_.push_back(std::move(fact));
        } else if (prop != component.props.end() && !prop->is_structural) {
            properties_.push_back(evaluated(key.text(), raw, prop->value).second);
            // Its path is among what it read, but not as it was written.
            if (scope.index && prop->value.as<detail::Binding>() != nullptr) properties_.back().raw = raw;
        } else {
            const bool is_used = prop != component.props.end() || slot != component.slots.end() ||
                                 component.definition == nullptr ||
                                 (common && common != detail::CommonKey::checks && detail::is_v1(component.dialect));
            properties_.push_back({key.text(),
                                   {},
                                   brief(raw, value_bytes) + (is_used ? "" : " (ignored)"),
                                   is_used ? ui.theme.text : ui.theme.warning});
        }
    }
    for (std::size_t i = 0; i < component.checks.size(); ++i) {
        const Value& rule = component.source[detail::key_in(component.source, detail::CommonKey::checks)][i];
        auto [outcome, fact] = evaluated("checks", rule["condition"].is_defined() ? rule["condition"] : rule,
                                         component.checks[i].condition);
        const bool holds = detail::is_true_on(surface, outcome);
        fact.name = holds ? "Holds" : "Fails";
        fact.shown = evaluator.evaluate(component.checks[i].message, "checks").text();
        if (fact.shown.empty()) fact.shown = outcome["message"].text();
        fact.color = holds ? ui.theme.text : ui.theme.error;
        checks_.push_back(std::move(fact));
    }
}

void ElementPane::draw_fact(Ui& ui, Investigation& investigation, const Surface& surface, const Fact& fact) {
    const float column = ui.ems(5.5F);
    ImGui::PushID(&fact);
    pair_row(ui, fact.name, fact.shown, fact.color);
    if (fact.raw.is_defined()) ui.paragraph(brief(fact.raw, value_bytes), ui.theme.muted, Face::small, column);
    for (std::size_t i = 0; i < std::min(fact.reads.size(), most_reads); ++i) {
        const Read& read = fact.reads[i];
        ImGui::PushID(static_cast<int>(i));
        Line line(ui, Ui::next(ui.ems(1.25F)));
        line.skip(column);
        if (read.value.is_defined()) writer_link(line, investigation, surface.id, read.path);
        if (line.link(0, path_text(read.path))) investigation.select_place({surface.id, read.path});
        if (fact.reads.size() > 1 || fact.raw["call"].is_defined())
            line.text("= " + brief(read.value), ui.theme.muted, Face::small);
        if (!read.value.is_defined() && read.path.size() > 0)
            ui.paragraph(explain_missing(surface, read.path), ui.theme.warning, Face::small, column);
        ImGui::PopID();
    }
    ImGui::PopID();
}

void ElementPane::draw_details(Ui& ui, Investigation& investigation) {
    const ElementName name = *investigation.element;
    const Timeline& timeline = investigation.timeline;
    const Surface* live = investigation.client().state.find(name.surface);
    const Component* component = live != nullptr ? Component::find(live->components, name.component) : nullptr;
    if (component == nullptr)
        return ui.notice(name.component, "No message has sent this component, at this point of the timeline.");
    const Surface surface = *live;
    if (has_changed(gathered_for_, {investigation.client().state.revision, investigation.selections,
                                    timeline.problem_stamp(), ui.theme.text})) {
        properties_.clear();
        checks_.clear();
        problems_.clear();
        statement_.clear();
        gather(ui, investigation, surface, *component);
        for (std::size_t i = 0; i < timeline.problem_count() && problems_.size() < most_element_problems; ++i) {
            const Problem& problem = timeline.problem(i);
            const bool is_own =
                problem.component == name.component && problem.entry == Timeline::entry_of_line(component->line);
            // What has no data is said beside its property.
            if (is_own && problem.diagnostic.severity != Severity::info) problems_.push_back(problem);
        }
    }

    Ui::next(ui.ems(0.2F));
    Line title(ui, Ui::next(ui.ems(1.7F)), ui.ems(0.3F));
    title.skip(ui.pad - ui.ems(0.3F));
    std::string& stop = investigation.playhead.stops.component;
    if (title.right_button({.icon = "flag", .tip = "Stop on this component", .is_on = stop == name.component})) {
        stop = stop == name.component ? "" : name.component;
    }
    title.text(component->type(), ui.theme.text, Face::strong);
    title.text(name.component, ui.theme.muted, Face::code);

    Line facts(ui, Ui::next(ui.ems(1.2F)));
    if (const std::size_t sender = Timeline::entry_of_line(component->line); sender < timeline.size()) {
        facts.text("sent at", ui.theme.muted, Face::small);
        if (facts.link(0, name_of_entry(timeline, sender)))
            investigation.select_entry(sender, component->pointer_to(""));
    }
    const std::optional<Rect> box = box_of(investigation, name);
    const detail::SurfaceView* view = detail::RendererAccess(investigation.renderer()).find(name.surface);
    facts.text(!box || view == nullptr
                   ? "·  not laid out"
                   : "·  " + Value(box->width).text() + " × " + Value(box->height).text() + " at " +
                         Value(box->x - view->origin.x).text() + ", " + Value(box->y - view->origin.y).text(),
               ui.theme.muted, Face::small);
    Line scope(ui, Ui::next(ui.ems(1.2F)));
    scope.text("scope", ui.theme.muted, Face::small);
    if (scope.link(1, path_text(name.scope))) investigation.select_place({name.surface, name.scope});

    for (const Problem& problem : problems_) {
        ImGui::PushID(&problem);
        problem_row(ui, investigation, problem);
        ImGui::PopID();
    }
    if (!statement_.empty()) {
        ui.heading("Statement");
        ui.paragraph(statement_, ui.theme.text, Face::code);
    }
    if (!properties_.empty()) ui.heading("Properties");
    for (const Fact& fact : properties_) draw_fact(ui, investigation, surface, fact);
    if (!checks_.empty()) ui.heading("Checks");
    for (const Fact& fact : checks_) draw_fact(ui, investigation, surface, fact);
    const Value& state = detail::view_state(surface.ui_state, name.scope, name.component);
    if (state.size() > 0) ui.heading("View state");
    for (const auto& [key, value] : state.members())
        pair_row(ui, key.string(), brief(value, value_bytes), ui.color_of(value));
    if (!statement_.empty()) {
        ui.heading("Merged source");
        Line bar(ui, Ui::next(ui.ems(1.4F)));
        if (bar.link(2, "Copy")) ImGui::SetClipboardText(surface.source().c_str());
        ui.paragraph(source_, ui.theme.muted, Face::code);
    }
    Ui::next(ui.pad);
}

void ElementPane::draw(Ui& ui, Investigation& investigation, Rect rect) {
    const bool has_details = investigation.element.has_value();
    cut_top(rect, ui.ems(0.3F));
    tree_height_ = std::clamp(tree_height_, 3.0F, std::max(3.0F, rect.height / ui.theme.em - 6));
    if (Ui::begin_pane("tree", cut_top(rect, has_details ? ui.ems(tree_height_) : rect.height))) {
        if (investigation.now().surfaces.empty()) ui.notice("No surface", "Its components will be listed here.");
        tree_.draw(ui, investigation);
    }
    Ui::end_pane();
    if (!has_details) return;
    ui.splitter("Resize the tree", cut_top(rect, ui.ems(0.3F)), Axis::vertical, tree_height_, 1);
    if (Ui::begin_pane("details", rect)) draw_details(ui, investigation);
    Ui::end_pane();
}

}  // namespace ima2ui::inspector
