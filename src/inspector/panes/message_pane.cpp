#include "src/inspector/panes/message_pane.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/base/json_lines.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "src/inspector/record/format.hpp"

namespace ima2ui::inspector {
namespace {

using Kind = Difference::Kind;

/// ImGui's text field goes through all of its text on each frame.
constexpr std::size_t editable_message_bytes = std::size_t{1} << 20U;
constexpr std::size_t changes_at_first = 8;
constexpr std::size_t most_message_problems = 20;

std::string subject_of(const Difference& difference) {
    std::string id = difference.component.text();
    switch (difference.kind) {
        case Kind::surface: return difference.path.size() > 0 ? "root" : difference.surface;
        case Kind::component: return id;
        case Kind::data: return path_text(difference.path);
        default: return id + "." + difference.path.text().substr(1);
    }
}

void draw_difference(Ui& ui, Investigation& investigation, const Difference& difference) {
    const bool is_added = !difference.before.is_defined();
    const bool is_removed = !difference.after.is_defined();
    const bool is_whole =
        difference.kind == Kind::component || (difference.kind == Kind::surface && difference.path.size() == 0);
    const float second_line = is_whole ? 0 : ui.ems(1.1F);
    Rect rect = Ui::next(ui.row + second_line);
    if (!ImGui::IsItemVisible()) return;
    if (difference.kind != Kind::surface && ui.selectable(rect).pressed) {
        if (difference.kind == Kind::data) investigation.select_place({difference.surface, difference.path});
        if (difference.kind != Kind::data)
            investigation.select_element({difference.surface, difference.component.text()});
    }
    Line line(ui, cut_top(rect, ui.row));
    line.icon(is_added     ? "add"
              : is_removed ? "remove"
                           : "dot",
              is_added     ? ui.added
              : is_removed ? ui.theme.error
                           : ui.changed);
    line.text(subject_of(difference), ui.theme.text, Face::code);
    if (is_whole) {
        return line.text(difference.kind == Kind::surface ? "surface" : difference.after["component"].text(),
                         ui.theme.muted, Face::small);
    }
    if (difference.kind == Kind::view_state) line.text("view state", ui.theme.muted, Face::small);
    Line values(ui, {rect.x, rect.y - ui.ems(0.2F), rect.width, rect.height});
    values.skip(ui.ems(1.4F));
    if (!is_added) values.text(brief(difference.before), ui.theme.muted, Face::code, is_removed ? 1 : 0.45F);
    if (!is_added && !is_removed) values.icon("arrowForward", ui.theme.muted);
    if (!is_removed) values.text(brief(difference.after), ui.color_of(difference.after), Face::code);
}

std::string text_of(const Happening& what) {
    const auto* broken = std::get_if<Broken>(&what);
    if (const auto* sent = std::get_if<Sent>(&what))
        return sent->words().is_string() ? sent->words().text() : sent->envelope.json(2);
    if (const auto* prose = std::get_if<Prose>(&what)) return prose->text;
    return broken != nullptr ? broken->text.text() : written_form(what).json(2);
}

/// Such as a connection's, which came from no text.
bool is_only_problem(const Happening& what) {
    const auto* broken = std::get_if<Broken>(&what);
    return broken != nullptr && !broken->text.is_string();
}

bool is_editable(const Timeline& timeline, const Row& row) {
    const Entry& entry = timeline.entry(row.entry);
    return !row.sent.is_defined() && row.topic != Topic::prose && entry.bytes <= editable_message_bytes &&
           !is_only_problem(entry.what);
}

/// A sentence, or nothing for text that is JSON. A line number is of no use in a stream's one long line.
std::string where_it_breaks(std::string_view text) {
    detail::JsonReader reader(Limits().json_depth);
    const Result<Value> value = reader.read(text);
    if (value || value.error().code != Code::invalid_json || detail::trimmed(text).empty()) return {};
    constexpr std::size_t enough = 24;
    std::size_t end = std::min(reader.error_offset() + 1, text.size());
    while (end < text.size() && detail::is_continuation_byte(text[end])) ++end;
    std::size_t start = end - std::min(end, enough);
    while (start < end && detail::is_continuation_byte(text[start])) ++start;
    std::string excerpt;
    for (const char letter : text.substr(start, end - start)) {
        const bool is_space = detail::is_space(letter);
        if (!is_space || !excerpt.ends_with(' ')) excerpt += is_space ? ' ' : letter;
    }
    return "It breaks at the end of: " + std::string(start > 0 ? "…" : "") + excerpt;
}

/// Where a text is no JSON, and why.
std::optional<std::pair<std::size_t, std::string>> fault_in(std::string_view text) {
    detail::JsonReader reader(Limits().json_depth);
    const Result<Value> value = reader.read(text);
    if (value || value.error().code != Code::invalid_json) return std::nullopt;
    return std::pair(reader.error_offset(), detail::explain_broken_json(text, reader.error_offset()));
}

std::size_t end_of_line(std::string_view text, std::size_t line) {
    std::size_t end = text.find('\n');
    while (--line > 0 && end != std::string_view::npos) end = text.find('\n', end + 1);
    return std::min(end, text.size());
}

Result<Happening> read_edited(std::string_view text) {
    if (const auto fault = fault_in(text)) return Error{Code::invalid_json, fault->second};
    const Result<Value> value = detail::parse_exact_json(text);
    if (!value) return value.error();
    if (!detail::is_step(*value)) return Happening(Envelope{*value});
    std::optional<Entry> entry = EntryReader().read({Step{*value}});
    if (!entry) return Error{Code::validation_failed, "This note is about a whole recording."};
    return std::move(entry->what);
}

/// Something to start from, for the latest surface.
Value blank_message(const State& state) {
    const Surface* surface = state.surfaces.empty() ? nullptr : &state.surfaces.back();
    if (surface == nullptr)
        return Value::object(
            {{"version", "v0.9"}, {"createSurface", Value::object({{"surfaceId", "main"}, {"catalogId", ""}})}});
    const Value text = Value::object({{"id", "new"}, {"component", "Text"}, {"text", "Hello"}});
    if (surface->dialect == Dialect::v0_8) {
        return Value::object(
            {{"surfaceUpdate", Value::object({{"surfaceId", surface->id}, {"components", Value::array()}})}});
    }
    return Value::object(
        {{"version", name_of(surface->dialect)},
         {"updateComponents", Value::object({{"surfaceId", surface->id}, {"components", Value::array({text})}})}});
}

}  // namespace

void MessagePane::open_editor(Investigation& investigation, std::size_t entry, std::size_t revisions) {
    const Happening& what = investigation.timeline.entry(entry).what;
    editor_ = {entry, revisions, what};
    editor_->text.load(text_of(what));
    const std::string& text = editor_->text.text();
    if (const auto* broken = std::get_if<Broken>(&what)) {
        const auto fault = fault_in(text);
        editor_->fault = fault ? fault->second : broken->problem.message;
        editor_->text.put_cursor(fault ? fault->first : 0);
    } else {
        // At the problem that is selected, or else at its first.
        const bool is_pointed = investigation.pointed && investigation.pointed->first == entry;
        const bool has_problem = !problems_.empty() && problems_.front().entry == entry;
        const std::string path = is_pointed    ? investigation.pointed->second.text()
                                 : has_problem ? problems_.front().diagnostic.path
                                               : "";
        editor_->text.put_cursor(end_of_line(text, detail::line_in_message(text, path)));
        if (!path.empty()) editor_->marked_line = detail::line_in_message(text, path);
    }
    investigation.select_entry(entry);
}

void MessagePane::edit(Investigation& investigation) {
    const Timeline& timeline = investigation.timeline;
    if (timeline.rows().empty()) return;
    const Row& row = timeline.rows()[investigation.playhead.row()];
    if (!is_editable(timeline, row)) return;
    open_editor(investigation, row.entry, timeline.revision_count());
    // An edit is previewed where its problem showed, which for a binding is after its data has arrived.
    std::size_t shown = row.entry;
    for (std::size_t i = 0; i < timeline.problem_count(); ++i) {
        if (timeline.problem(i).entry == row.entry) shown = std::max(shown, timeline.problem(i).found_at);
    }
    investigation.playhead.go_to_entry(shown);
}

void MessagePane::insert(Investigation& investigation) {
    Timeline& timeline = investigation.timeline;
    const std::size_t index = timeline.rows().empty() ? 0 : timeline.rows()[investigation.playhead.row()].entry + 1;
    const std::size_t revisions = timeline.revision_count();
    timeline.insert(
        index, {Envelope{blank_message(investigation.now())}, 0, 0, index > 0 ? timeline.entry(index - 1).time : 0});
    open_editor(investigation, index, revisions);
    editor_->original.reset();
}

void MessagePane::refresh(Investigation& investigation) {
    const Timeline& timeline = investigation.timeline;
    const Row& row = timeline.rows()[investigation.playhead.row()];
    if (has_changed(shown_, {investigation.stamp(), investigation.playhead.row(), investigation.selections})) {
        what_ = timeline.content(row);
        diff_ = row.sent.is_defined() ? Diff() : diff(investigation.before(), investigation.now());
        lists_all_ = false;
        const auto* broken = std::get_if<Broken>(&what_);
        breaking_point_ = broken != nullptr && broken->problem.code == Code::invalid_json
                              ? where_it_breaks(broken->text.string())
                              : "";
        const Value value = timeline.written(investigation.playhead.row());
        std::optional<Pointer> pointed;
        if (investigation.pointed && investigation.pointed->first == row.entry && !row.sent.is_defined()) {
            pointed = Pointer() / Value(body_of(value).key) / investigation.pointed->second;
        }
        listing_.set(value, pointed);
        reveal_.ask();
    }
    if (has_changed(problems_for_, {timeline.problem_stamp(), investigation.playhead.row()})) {
        problems_.clear();
        for (std::size_t i = 0;
             i < timeline.problem_count() && problems_.size() < most_message_problems && !row.sent.is_defined(); ++i) {
            if (timeline.problem(i).entry == row.entry) problems_.push_back(timeline.problem(i));
        }
    }
}

void MessagePane::draw_header(Ui& ui, Investigation& investigation, Rect& rect) {
    Timeline& timeline = investigation.timeline;
    const Row row = timeline.rows()[investigation.playhead.row()];
    const bool is_sent = row.sent.is_defined();
    cut_top(rect, ui.ems(0.3F));
    Line title(ui, cut_top(rect, ui.ems(1.7F)), ui.ems(0.3F));
    title.skip(ui.pad - ui.ems(0.3F));
    Line facts(ui, cut_top(rect, ui.ems(1)));
    cut_top(rect, ui.ems(0.3F));
    facts.text(is_sent ? "to the agent" : name_of_entry(timeline, row.entry), ui.theme.muted, Face::small);
    if (const Value surface = surface_of(what_); !surface.string().empty())
        facts.text("·  " + surface.text(), ui.theme.muted, Face::small, 0.6F);
    if (!is_sent && !is_only_problem(what_))
        facts.text("·  " + size_text(timeline.entry(row.entry).bytes), ui.theme.muted, Face::small);
    if (!is_sent && timeline.is_changed(row.entry)) facts.text("·  changed here", ui.changed, Face::small);

    const bool deletes = title.right_button({.icon = "delete", .tip = "Delete this message", .is_enabled = !is_sent});
    const bool inserts = title.right_button({.icon = "add", .tip = "Insert a message after this"});
    const bool edits =
        title.right_button({.icon = "edit", .tip = "Edit this message", .is_enabled = is_editable(timeline, row)});
    if (title.right_button({.icon = "copy", .tip = "Copy this message"}))
        ImGui::SetClipboardText(text_of(what_).c_str());
    title.text(summarize(what_).title, ui.theme.text, Face::strong);
    if (edits) edit(investigation);
    if (inserts) insert(investigation);
    if (deletes) {
        timeline.erase(row.entry);
        investigation.playhead.go_to_entry(std::max<std::size_t>(row.entry, 1) - 1);
    }
}

void MessagePane::draw_changes(Ui& ui, Investigation& investigation) {
    ui.heading("What it did");
    const std::size_t count =
        lists_all_ || diff_.items.size() <= changes_at_first + 1 ? diff_.items.size() : changes_at_first;
    for (std::size_t i = 0; i < count; ++i) {
        ImGui::PushID(static_cast<int>(i));
        draw_difference(ui, investigation, diff_.items[i]);
        ImGui::PopID();
    }
    if (count == 0) ui.paragraph("It changed no surface.", ui.theme.muted);
    if (count < diff_.items.size()) {
        Line more(ui, Ui::next(ui.row));
        more.skip(ui.ems(1.4F));
        lists_all_ = more.link(0, grouped(diff_.items.size() - count) + (diff_.is_cut ? "+ more" : " more"));
    } else if (diff_.is_cut) {
        ui.paragraph("Only the first " + counted(most_differences, "change") + " are listed.", ui.theme.muted,
                     Face::small);
    }
}

void MessagePane::draw_content(Ui& ui, Investigation& investigation) {
    if (is_only_problem(what_)) return;
    const auto* sent = std::get_if<Sent>(&what_);
    const bool is_words = std::holds_alternative<Prose>(what_) || (sent != nullptr && sent->words().is_string());
    if (is_words || std::holds_alternative<Broken>(what_)) {
        ui.heading("Text");
        if (!breaking_point_.empty()) ui.paragraph(breaking_point_, ui.theme.error, Face::small);
        return ui.paragraph(text_of(what_), ui.theme.text, is_words ? Face::body : Face::code);
    }
    if (sent == nullptr) {
        draw_changes(ui, investigation);
    } else if (const Value& reason = sent->envelope["error"]["message"]; reason.is_string()) {
        ui.heading("What the agent is told");
        ui.paragraph(reason.string(), ui.theme.text);
    }
    ui.heading("JSON");
    ImGui::PushID("listing");
    if (const Value part = listing_.draw(ui, reveal_.is_due()); part.is_defined())
        investigation.selected_text = part.json(2);
    ImGui::PopID();
}

void MessagePane::draw_editor(Ui& ui, Investigation& investigation, Rect rect) {
    Editor& editor = *editor_;
    Timeline& timeline = investigation.timeline;
    Line bar(ui, cut_top(rect, ui.bar + ui.ems(0.3F)), ui.ems(0.5F));
    bar.skip(ui.pad - ui.ems(0.5F));
    const bool is_done = bar.right_button({.label = "Done", .is_enabled = editor.fault.empty(), .is_primary = true});
    const bool is_cancelled = bar.right_button({.label = "Cancel"});
    bar.text("Editing " + name_of_entry(timeline, editor.entry), ui.theme.text, Face::strong);

    std::string status = editor.fault.empty() ? "Changes apply as you type. Nothing is sent." : editor.fault;
    if (editor.fault.empty() && investigation.playhead.entry() != editor.entry)
        status += " The preview is at another point of the timeline, which you can move.";
    ui.footnote(rect, status, editor.fault.empty() ? ui.theme.muted : ui.theme.error, ui.ems(0.45F), ui.ems(0.45F));
    cut_left(rect, ui.ems(0.5F));
    cut_right(rect, ui.ems(0.5F));
    if (std::exchange(editor.wants_focus, false)) ImGui::SetKeyboardFocusHere();
    if (ui.code_field("Editor", editor.text, rect, editor.marked_line)) {
        editor.marked_line = 0;
        Result<Happening> what = read_edited(editor.text.text());
        editor.fault = what ? "" : what.error().message;
        if (what) timeline.replace(editor.entry, std::move(*what));
    }
    if (is_cancelled) {
        while (timeline.revision_count() > editor.revisions) investigation.undo();
        // An earlier change to the same message has taken in this one.
        const bool is_left_over = editor.entry < timeline.total() && timeline.is_changed(editor.entry);
        if (is_left_over && editor.original) timeline.replace(editor.entry, *editor.original);
    }
    if (is_done || is_cancelled) editor_.reset();
}

void MessagePane::draw(Ui& ui, Investigation& investigation, Rect rect) {
    const Timeline& timeline = investigation.timeline;
    if (editor_ && (editor_->entry >= timeline.total() || timeline.revision_count() < editor_->revisions))
        editor_.reset();
    if (editor_) return draw_editor(ui, investigation, rect);
    if (!timeline.rows().empty()) {
        refresh(investigation);
        draw_header(ui, investigation, rect);
    }
    if (Ui::begin_pane("message", rect)) {
        if (timeline.rows().empty()) {
            ui.notice("No message yet", "What each message did is shown here.");
        } else {
            for (const Problem& problem : problems_) {
                ImGui::PushID(&problem);
                problem_row(ui, investigation, problem);
                ImGui::PopID();
            }
            draw_content(ui, investigation);
            Ui::next(ui.pad);
        }
    }
    Ui::end_pane();
}

}  // namespace ima2ui::inspector
