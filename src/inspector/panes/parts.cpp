#include "src/inspector/panes/parts.hpp"

#include <cmath>

#include "src/inspector/model/mend.hpp"

namespace ima2ui::inspector {

std::string name_of_entry(const Timeline& timeline, std::size_t index) {
    const std::size_t line = timeline.entry(index).line;
    return line > 0 ? "line " + grouped(line) : "#" + grouped(timeline.row_of(index) + 1);
}

std::string size_text(std::size_t bytes) {
    if (bytes < 1000) return std::to_string(bytes) + " B";
    const bool is_large = bytes >= 1'000'000;
    return Value(std::round(static_cast<double>(bytes) / (is_large ? 1e5 : 1e2)) / 10).text() +
           (is_large ? " MB" : " kB");
}

namespace {

void draw_remedies(Ui& ui, Investigation& investigation, const Problem& problem, Line line) {
    const Diagnostic& diagnostic = problem.diagnostic;
    const auto* envelope = investigation.timeline.entry(problem.entry).as<Envelope>();
    const auto mend = envelope != nullptr ? suggested_mend(envelope->value, diagnostic) : std::nullopt;
    const auto link = [&](int id, const std::string& text) {
        const bool is_pressed = line.link(id, text);
        line.skip(ui.ems(0.4F));
        return is_pressed;
    };
    if (mend && link(1, "Use " + detail::quote(mend->name))) investigation.to_mend = problem;
    if (!problem.component.empty() && link(0, "Inspect " + problem.component)) {
        // Where the problem showed, since what it lacks or has may have come after its message.
        investigation.playhead.go_to_entry(problem.found_at);
        investigation.select_element({diagnostic.surface_id, problem.component});
    }
    if (link(2, "Copy")) ImGui::SetClipboardText(problem.text().c_str());
    if (link(3, "Smallest test")) investigation.to_cut_down = problem;
}

}  // namespace

void problem_row(Ui& ui, Investigation& investigation, const Problem& problem) {
    const Diagnostic& diagnostic = problem.diagnostic;
    const float indent = ui.ems(1.4F);
    const float margin = ui.ems(0.35F);
    const float room = ImGui::GetContentRegionAvail().x - 2 * ui.pad - indent;
    Rect rect = Ui::next(ui.wrapped_height(diagnostic.message, Face::body, room) + ui.ems(2.3F) + 2 * margin);
    if (!ImGui::IsItemVisible() || problem.found_at >= investigation.timeline.size()) return;
    const auto& pointed = investigation.pointed;
    const bool is_selected = pointed && pointed->first == problem.entry &&
                             investigation.playhead.entry() == problem.entry &&
                             pointed->second == Pointer(diagnostic.path);
    if (ui.selectable(rect, is_selected).pressed) investigation.select_problem(problem);
    cut_top(rect, margin);
    cut_bottom(rect, margin);
    Line(ui, {rect.x, rect.y, rect.width, ui.ems(0.95F)})
        .icon(Ui::icon_of(diagnostic.severity), ui.color_of(diagnostic.severity));
    ui.print_wrapped({rect.x + ui.pad + indent, rect.y}, diagnostic.message, ui.theme.text, Face::body, room);

    cut_left(rect, indent);
    draw_remedies(ui, investigation, problem, Line(ui, cut_bottom(rect, ui.ems(1.1F))));
    Line line(ui, cut_bottom(rect, ui.ems(1)));
    if (diagnostic.severity == Severity::warning && investigation.timeline.strict_rejects(problem)) {
        line.right_text("Strict rejects it", ui.theme.warning);
    }
    if (diagnostic.line == 0) {
        line.text(name_of_entry(investigation.timeline, problem.entry), ui.theme.muted, Face::small);
    } else if (!investigation.open_line) {
        line.text("line " + grouped(diagnostic.line), ui.theme.muted, Face::small);
    } else if (line.link(4, "Open line " + grouped(diagnostic.line))) {
        investigation.open_line(diagnostic.line);
    }
    line.text(diagnostic.path, ui.theme.muted, Face::small);
}

void writer_link(Line& line, Investigation& investigation, std::string_view surface, const Pointer& path) {
    const Timeline& timeline = investigation.timeline;
    const auto writer = timeline.last_writer(surface, path, investigation.playhead.count());
    if (writer && line.right_link(1, name_of_entry(timeline, *writer))) investigation.select_entry(*writer);
}

}  // namespace ima2ui::inspector
