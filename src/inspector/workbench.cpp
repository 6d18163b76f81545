#include "src/inspector/workbench.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::inspector {

namespace {

/// In ems. The sides must have room for their tabs.
constexpr float least_left = 11;
constexpr float least_middle = 14;
constexpr float least_right = 18;
constexpr float grip = 0.3F;

}  // namespace

struct Workbench::Command {
    const char* label;
    const char* keys;
    ImGuiKeyChord chord;
    /// Empty where it cannot be done.
    std::function<void()> run;
    /// Besides its shortcut, it is in the menu, or repeats while its key is held.
    enum class Extra : std::uint8_t { none, in_menu, repeats } extra = Extra::none;
};

void Workbench::open(std::string name, std::unique_ptr<Investigation> investigation) {
    name_ = std::move(name);
    investigation_ = std::move(investigation);
    panes_ = std::make_unique<Panes>();
}

void Workbench::swap(Opened& other) {
    name_.swap(other.name);
    investigation_.swap(other.investigation);
    panes_.swap(other.panes);
}

void Workbench::undo() {
    if (investigation_->timeline.can_undo()) return investigation_->undo();
    if (shell.undo_open) shell.undo_open();
}

void Workbench::announce(std::string text, Severity severity) {
    constexpr float seconds = 5;
    announcement_ = std::move(text);
    announced_as_ = severity;
    announced_for_ = seconds;
}

void Workbench::announce_saved(const Result<std::string>& where) {
    announce(where ? "Saved to " + *where : where.error().message, where ? Severity::info : Severity::error);
}

void Workbench::save(Export what) {
    Timeline& timeline = investigation_->timeline;
    const std::size_t count = what == Export::test ? investigation_->playhead.count() : timeline.total();
    timeline.reach(count);
    const std::string text = what == Export::test ? timeline.test_stream(count) : timeline.recording(count);
    save_text(what == Export::test ? "test.jsonl" : "recording.jsonl", text);
}

void Workbench::save_text(std::string_view name, const std::string& text) {
    if (shell.save) return announce_saved(shell.save(name, text));
    ImGui::SetClipboardText(text.c_str());
    announce("Copied to the clipboard");
}

std::vector<Workbench::Command> Workbench::commands() {
    using Extra = Command::Extra;
    const auto when = [](bool can, std::function<void()> run) { return can ? std::move(run) : nullptr; };
    const auto show = [this](Tab tab) {
        return [this, tab] {
            investigation_->tab = tab;
            shows_details_ = true;
        };
    };
    const auto paste = [this] {
        const char* text = ImGui::GetClipboardText();
        if (text != nullptr && *text != 0) return shell.open_text(text);
        announce("The clipboard holds no text.", Severity::warning);
    };
    const auto search = [this] {
        shows_samples = shows_details_ = false;
        panes_->timeline.focus_search();
    };
    constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
    constexpr ImGuiKeyChord shift = ImGuiMod_Shift;
    return {
        {"Step back", "Left", ImGuiKey_LeftArrow,
         [this] { panes_->timeline.step(*investigation_, TimelinePane::Direction::back); }, Extra::repeats},
        {"Step forward", "Right", ImGuiKey_RightArrow,
         [this] { panes_->timeline.step(*investigation_, TimelinePane::Direction::forward); }, Extra::repeats},
        {"Play or pause", "Space", ImGuiKey_Space, [this] { panes_->transport.toggle(investigation_->playhead); }},
        {"Go to the start", "Home", ImGuiKey_Home, [this] { investigation_->playhead.go_to_row(0); }},
        {"Go to the end, and follow", "End", ImGuiKey_End, [this] { investigation_->playhead.follow(); }},
        {"Go to the next problem", "F8", ImGuiKey_F8, [this] { panes_->problems.select_next(*investigation_); }},
        {"Search the timeline", "Ctrl+F", ctrl | ImGuiKey_F, search},
        {"Pick an element", "Ctrl+P", ctrl | ImGuiKey_P,
         [this] { investigation_->is_picking = !investigation_->is_picking; }},
        {"Show the message", "Ctrl+1", ctrl | ImGuiKey_1, show(Tab::message)},
        {"Show the elements", "Ctrl+2", ctrl | ImGuiKey_2, show(Tab::element)},
        {"Show the data", "Ctrl+3", ctrl | ImGuiKey_3, show(Tab::data)},
        {"Show the calls", "Ctrl+4", ctrl | ImGuiKey_4, show(Tab::calls)},
        {"Show or hide the cost", "Ctrl+5", ctrl | ImGuiKey_5, [this] { shows_cost_ = !shows_cost_; }, Extra::in_menu},
        {"Edit this message", "Ctrl+E", ctrl | ImGuiKey_E, [this] { panes_->message.edit(*investigation_); }},
        {"Insert a message", "Ctrl+I", ctrl | ImGuiKey_I, [this] { panes_->message.insert(*investigation_); }},
        {"Copy the selection", "Ctrl+C", ctrl | ImGuiKey_C,
         when(!investigation_->selected_text.empty(),
              [this] { ImGui::SetClipboardText(investigation_->selected_text.c_str()); })},
        {"Undo a change", "Ctrl+Z", ctrl | ImGuiKey_Z, [this] { undo(); }},
        {"Open a file", "Ctrl+O", ctrl | ImGuiKey_O, when(shell.open != nullptr, [this] { wants_menu_ = true; })},
        {"Paste a stream", "Ctrl+V", ctrl | ImGuiKey_V, when(shell.open_text != nullptr, paste), Extra::in_menu},
        {"Save a recording", "Ctrl+S", ctrl | ImGuiKey_S, [this] { save(Export::recording); }, Extra::in_menu},
        {"Export a test, up to here", "Ctrl+T", ctrl | ImGuiKey_T, [this] { save(Export::test); }, Extra::in_menu},
        {"Export a PNG", "Ctrl+Shift+S", ctrl | shift | ImGuiKey_S, shell.save_picture, Extra::in_menu},
        {"List the shortcuts", "F1", ImGuiKey_F1, [this] { wants_help_ = true; }},
    };
}

void Workbench::run_shortcuts(const std::vector<Command>& all) {
    // Keys that move the focus or press a control are the user's way around a surface, a menu or a text.
    const bool are_keys_taken = ImGui::GetIO().WantTextInput || (preview.has_focus() && ImGui::GetIO().NavVisible) ||
                                ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
    for (const Command& command : all) {
        const bool is_plain = (command.chord & ImGuiMod_Mask_) == 0 && command.chord < ImGuiKey_F1;
        if (!command.run || (is_plain && are_keys_taken)) continue;
        const bool repeats = command.extra == Command::Extra::repeats;
        if (detail::shortcut(command.chord, repeats ? detail::KeyRepeat::on : detail::KeyRepeat::off)) command.run();
    }
    if (investigation_->is_picking && detail::shortcut(ImGuiKey_Escape)) investigation_->is_picking = false;
}

void Workbench::draw_menu(const std::vector<Command>& all) {
    if (const std::optional<std::string> path = shell.open ? browser_.draw(ui, shell.list_files) : std::nullopt) {
        shell.open(*path);
        ImGui::CloseCurrentPopup();
        detail::hide_focus_ring();
    }
    for (const Command& command : all) {
        if (command.extra != Command::Extra::in_menu || !command.run) continue;
        // An open menu has the keys, so the window's shortcuts do not hear them.
        if (ui.menu_item(command.label, command.keys) || detail::shortcut(command.chord)) {
            command.run();
            ImGui::CloseCurrentPopup();
        }
        if (command.chord == (ImGuiMod_Ctrl | ImGuiKey_V)) ImGui::Separator();
    }
    if (shell.extend_menu) shell.extend_menu(ui);
}

void Workbench::draw_help(const std::vector<Command>& all) {
    const auto row = [&](const char* label, const char* keys) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        Line line(ui, {corner.x, corner.y, ui.ems(18), ui.ems(1.35F)}, 0);
        line.right_text(keys, ui.theme.muted);
        line.text(label, ui.theme.text);
        ImGui::Dummy({ui.ems(18), ui.ems(1.35F)});
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const Command& command : all) {
        if (command.run) row(command.label, command.keys);
    }
    row("Pick what is under the mouse", "Middle click");
    ImGui::PopStyleVar();
}

void Workbench::draw_top_bar(const Rect& rect, const std::vector<Command>& all) {
    Rect rest = rect;
    fill(rect, ui.panel);
    fill(cut_bottom(rest, ui.theme.hairline), ui.theme.border);
    Line title(ui, cut_left(rest, std::min(ui.ems(left_width_), rect.width * 0.3F)), ui.ems(0.4F));
    const bool is_live = panes_->transport.is_live;
    if (is_live)
        title.right_text("Live",
                         investigation_->playhead.motion() == Playhead::Motion::following ? ui.added : ui.theme.muted);
    Button menu{.label = name_, .icon = "folder", .tip = "Open, save and export", .has_menu = true};
    if (ui.width(menu) > title.room()) menu.label = {};
    const bool is_pressed = title.button(menu);
    if (ui.begin_menu("file", std::exchange(wants_menu_, false) || is_pressed)) {
        draw_menu(all);
        ImGui::EndPopup();
    }

    Line bar(ui, rest, ui.ems(0.4F));
    const bool asks_for_help = bar.right_button({.icon = "help", .tip = "Shortcuts"});
    if (ui.begin_menu("help", std::exchange(wants_help_, false) || asks_for_help)) {
        draw_help(all);
        ImGui::EndPopup();
    }
    panes_->transport.draw(ui, *investigation_, panes_->timeline, bar);
}

void Workbench::draw_above_preview(Rect& rect) {
    // As high as it was on the last frame. A child window that is clipped away would not draw at all.
    const Rect own{rect.x + ui.pad, rect.y + ui.pad, rect.width - 2 * ui.pad, above_height_ + 1};
    if (Ui::begin_pane("above", own,
                       ImGuiWindowFlags_NoScrollbar | (above_height_ > 0 ? 0 : ImGuiWindowFlags_NoInputs))) {
        shell.above_preview();
        above_height_ = std::min(ImGui::GetCursorPosY(), rect.height / 2);
    }
    Ui::end_pane();
    if (above_height_ > 0) cut_top(rect, ui.pad + above_height_ - ImGui::GetStyle().ItemSpacing.y);
}

Line Workbench::begin_side(Rect& rect) {
    fill(rect, ui.panel);
    const Line tabs(ui, cut_top(rect, ui.bar), ui.ems(0.3F));
    fill({rect.x, rect.y - ui.theme.hairline, rect.width, ui.theme.hairline}, ui.theme.border);
    return tabs;
}

bool Workbench::draw_left_tabs(Line& tabs, bool is_shown) {
    const bool wants_timeline = tabs.tab("Timeline", is_shown && !shows_samples);
    const bool wants_samples = !shell.samples.empty() && tabs.tab("Samples", is_shown && shows_samples);
    if (wants_timeline || wants_samples) shows_samples = wants_samples;
    return wants_timeline || wants_samples;
}

bool Workbench::draw_right_tabs(Line& tabs, bool is_shown) {
    bool is_pressed = false;
    for (const auto& [label, tab] :
         {std::pair("Message", Tab::message), {"Elements", Tab::element}, {"Data", Tab::data}, {"Calls", Tab::calls}}) {
        const std::size_t count = tab == Tab::calls ? investigation_->timeline.exchanges().size() : 0;
        if (!tabs.tab(label, is_shown && investigation_->tab == tab, count)) continue;
        investigation_->tab = tab;
        is_pressed = true;
    }
    return is_pressed;
}

void Workbench::draw_left(Rect rect) {
    if (const std::size_t count = investigation_->timeline.revision_count(); count > 0) {
        Line changes(ui, cut_bottom(rect, ui.row));
        if (changes.right_link(0, "Undo")) investigation_->undo();
        changes.text(counted(count, "change"), ui.changed, Face::small);
    }
    if (!shows_samples) return panes_->timeline.draw(ui, *investigation_, rect);

    const std::string_view hint = "To debug your own stream, drop a file on this window, or paste one with Ctrl+V.";
    ui.footnote(rect, hint, ui.theme.muted, ui.pad, ui.pad);
    cut_top(rect, ui.ems(0.3F));
    if (Ui::begin_pane("samples", rect)) {
        Ui::rows(shell.samples.size(), ui.ems(2), [&](std::size_t i, const Rect& row) {
            const Sample& sample = shell.samples[i];
            if (ui.selectable(row, sample.title == name_).pressed) shell.open(sample.source);
            Line(ui, row).text(sample.title, ui.theme.text);
        });
    }
    Ui::end_pane();
}

void Workbench::draw_right(const Rect& rect) {
    Investigation& shared = *investigation_;
    switch (shared.tab) {
        case Tab::message: return panes_->message.draw(ui, shared, rect);
        case Tab::element: return panes_->element.draw(ui, shared, rect);
        case Tab::data: return panes_->data.draw(ui, shared, rect);
        case Tab::calls: return panes_->calls.draw(ui, shared, rect);
    }
}

void Workbench::draw_announcement(const Rect& rect) {
    const float room = std::min(ui.width(announcement_, Face::body) + 1, rect.width - ui.ems(5));
    const ImVec2 size{room + ui.ems(1.4F) + 2 * ui.pad,
                      ui.wrapped_height(announcement_, Face::body, room) + 2 * ui.ems(0.55F)};
    const Rect box{std::floor(rect.center().x - size.x / 2), rect.max().y - size.y - ui.ems(1.5F), size.x, size.y};
    if (Ui::begin_pane("announcement", box, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar)) {
        const bool is_good = announced_as_ == Severity::info;
        fill(box, mix(ui.panel, ui.theme.text, 0.06F), ui.theme.control_rounding);
        outline(box, ui.theme.border, ui.theme.control_rounding, ui.theme.hairline);
        Line(ui, box).icon(is_good ? "checkCircle" : Ui::icon_of(announced_as_),
                           is_good ? ui.added : ui.color_of(announced_as_));
        ui.print_wrapped({box.x + ui.pad + ui.ems(1.4F), box.y + ui.ems(0.55F)}, announcement_, ui.theme.text,
                         Face::body, room);
    }
    Ui::end_pane();
}

void Workbench::draw_middle(Rect& rect) {
    investigation_->show();
    panes_->problems.draw(ui, *investigation_, rect);
    if (shows_cost_) {
        panes_->cost.draw(ui, shell.counters ? shell.counters() : investigation_->client().counters(),
                          shell.counters ? CostPane::Whose::hosts : CostPane::Whose::previews, rect);
    }
    cut_left(rect, ui.ems(grip));
    cut_right(rect, ui.ems(grip));
    if (shell.above_preview) draw_above_preview(rect);
    preview.draw(ui, *investigation_, rect);
}

/// These two leave the preview's place in `rect`.
void Workbench::draw_wide(Rect& rect) {
    const float room = rect.width / ui.theme.em;
    left_width_ = std::clamp(left_width_, least_left, std::max(least_left, room * 0.6F));
    right_width_ = std::clamp(right_width_, least_right, std::max(least_right, room * 0.6F));
    // Both give way, and keep their widths for a wider window.
    const float wanted = left_width_ + right_width_ - least_left - least_right;
    const float share =
        std::clamp((room - least_left - least_middle - least_right) / std::max(wanted, 0.1F), 0.0F, 1.0F);
    Rect left = cut_left(rect, ui.ems(std::lerp(least_left, left_width_, share)));
    Rect right = cut_right(rect, ui.ems(std::lerp(least_right, right_width_, share)));
    const Rect middle = rect;
    ImGui::PushID("left");
    Line left_tabs = begin_side(left);
    draw_left_tabs(left_tabs, true);
    draw_left(left);
    ImGui::PopID();
    draw_middle(rect);
    ImGui::PushID("right");
    Line right_tabs = begin_side(right);
    draw_right_tabs(right_tabs, true);
    draw_right(right);
    ImGui::PopID();
    const float width = ui.ems(grip);
    ui.splitter("Resize the timeline", {middle.x, middle.y, width, middle.height}, Axis::horizontal, left_width_, 1);
    ui.splitter("Resize the details", {middle.max().x - width, middle.y, width, middle.height}, Axis::horizontal,
                right_width_, -1);
}

/// One pane below the preview has the tabs of both sides.
void Workbench::draw_narrow(Rect& rect) {
    Rect below = cut_bottom(rect, std::round(rect.height * 0.42F));
    fill(cut_top(below, ui.theme.hairline), ui.theme.border);
    draw_middle(rect);
    if (has_changed(selections_seen_, investigation_->selections)) shows_details_ = true;
    ImGui::PushID("below");
    Line tabs = begin_side(below);
    if (draw_left_tabs(tabs, !shows_details_)) shows_details_ = false;
    if (draw_right_tabs(tabs, shows_details_)) shows_details_ = true;
    shows_details_ ? draw_right(below) : draw_left(below);
    ImGui::PopID();
}

bool Workbench::draw() {
    ui.begin_frame(shell.fonts);
    const std::vector<Command> all = commands();
    run_shortcuts(all);
    if (const std::optional<Problem> problem = std::exchange(investigation_->to_cut_down, std::nullopt);
        problem && problem->found_at < investigation_->timeline.size()) {
        save_text("smallest.jsonl", investigation_->timeline.smallest_test(*problem));
    }
    // After a sleep, a frame's time is not what has been played.
    constexpr float longest_frame = 0.25F;
    bool is_busy = investigation_->update(std::min(ImGui::GetIO().DeltaTime, longest_frame));
    is_busy = panes_->timeline.update(investigation_->timeline) || is_busy;

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Rect whole{corner.x, corner.y, ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().y};
    if (whole.width < ui.ems(8) || whole.height < ui.ems(8)) return is_busy;
    Rect rect = whole;
    draw_top_bar(cut_top(rect, ui.ems(2.6F)), all);

    whole.width < ui.ems(least_left + least_middle + least_right) ? draw_narrow(rect) : draw_wide(rect);
    announced_for_ = std::max(0.0F, announced_for_ - std::min(ImGui::GetIO().DeltaTime, longest_frame));
    const bool is_announcing = announced_for_ > 0;
    if (is_announcing) draw_announcement(rect);

    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({whole.width, whole.height});
    return is_busy || is_announcing || shows_cost_;
}

}  // namespace ima2ui::inspector
