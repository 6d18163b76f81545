#include "src/inspector/panes/playhead_bar.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::inspector {
namespace {

using Motion = Playhead::Motion;

bool is_moving(const Playhead& playhead, bool is_live) {
    return playhead.motion() == Motion::playing || (is_live && playhead.motion() == Motion::following);
}

std::string speed_text(double speed) { return Value(std::round(speed * 100) / 100).text() + "×"; }

void draw_speeds(Ui& ui, double& speed) {
    for (const double choice : {0.25, 1.0, 4.0, 16.0, 100.0}) {
        if (ui.menu_item(speed_text(choice).c_str(), choice == 1 ? "as recorded" : nullptr, speed == choice))
            speed = choice;
    }
    const double slowest = 0.05;
    const double fastest = 100'000;
    ImGui::SetNextItemWidth(ui.ems(11));
    ImGui::SliderScalar("##speed", ImGuiDataType_Double, &speed, &slowest, &fastest, "%.2f×",
                        ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

}  // namespace

void PlayheadBar::toggle(Playhead& playhead) const {
    if (is_moving(playhead, is_live)) return playhead.pause();
    if (is_live && playhead.is_at_end()) return playhead.follow();
    playhead.play();
}

void PlayheadBar::draw_stops(Ui& ui, Stops& stops) {
    const detail::WithItemTrait staying(detail::ItemTrait::keeps_popup_open);
    if (ui.menu_item("Stop on an error", stops.on_error ? nullptr : "off", stops.on_error))
        stops.on_error = !stops.on_error;
    const auto edit = [&](const char* hint, FieldText& field, std::string& text) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        field.load(text);
        if (ui.field(hint, field, {corner.x, corner.y, ui.ems(15), ui.ems(1.7F)})) text = field.text();
    };
    edit("Stop on a write to a path", path_, stops.path);
    edit("Stop on a component's id", component_, stops.component);
}

void PlayheadBar::draw_scrubber(Ui& ui, Investigation& investigation, const Rect& rect) {
    const Timeline& timeline = investigation.timeline;
    const float grab = 2 * ui.ems(0.38F);
    if (rect.width < 3 * grab) return;
    const auto last = static_cast<double>(std::max<std::size_t>(timeline.rows().size(), 2) - 1);
    double fraction = static_cast<double>(investigation.playhead.row()) / last;
    const Press state = slide(0, rect, grab, 1 / last, fraction);
    if (state.pressed) investigation.playhead.go_to_row(static_cast<std::size_t>(std::lround(fraction * last)));
    ui.sight("Scrubber", rect);

    const auto x_of = [&](std::size_t row) {
        return std::round(rect.x + grab / 2 +
                          static_cast<float>(static_cast<double>(row) / last) * (rect.width - grab));
    };
    const float half = 2 * ui.theme.hairline;
    const float middle = std::round(rect.center().y);
    const float head = x_of(investigation.playhead.row());
    fill({rect.x, middle - half, rect.width, 2 * half}, ui.theme.border, half);
    if (timeline.rows().empty()) return;
    fill({rect.x, middle - half, head - rect.x, 2 * half}, ui.theme.accent, half);

    if (has_changed(marked_, timeline.problem_stamp())) {
        marks_.clear();
        constexpr std::size_t most_marks = 500;
        const std::size_t stride = timeline.problem_count() / most_marks + 1;
        for (std::size_t i = 0; i < timeline.problem_count(); i += stride) {
            const Problem& problem = timeline.problem(i);
            if (problem.diagnostic.severity != Severity::info)
                marks_.emplace_back(timeline.row_of(problem.entry), problem.diagnostic.severity);
        }
        // Errors go on top.
        std::ranges::stable_sort(marks_, std::greater(), &std::pair<std::size_t, Severity>::second);
    }
    for (const auto& [row, severity] : marks_) {
        fill({x_of(row) - half / 2, middle - 6.5F * half, half, 3 * half}, ui.color_of(severity));
    }
    const float radius = grab / 2 + (state.held || ImGui::IsItemHovered() ? ui.theme.hairline : 0);
    ImGui::GetWindowDrawList()->AddCircleFilled({head, middle}, radius, ImGui::GetColorU32(ui.theme.accent));
    ImGui::GetWindowDrawList()->AddCircleFilled({head, middle}, radius - half, ImGui::GetColorU32(ui.theme.on_accent));
}

void PlayheadBar::draw(Ui& ui, Investigation& investigation, const TimelinePane& list, Line& line) {
    Playhead& playhead = investigation.playhead;
    const std::size_t rows = investigation.timeline.rows().size();
    const bool has_before = playhead.row() > 0;
    const bool has_after = playhead.row() + 1 < rows;
    if (line.button({.icon = "skipPrevious", .tip = "Go to the start", .is_enabled = has_before}))
        playhead.go_to_row(0);
    if (line.button({.icon = "chevronLeft", .tip = "Step back", .is_enabled = has_before}))
        list.step(investigation, TimelinePane::Direction::back);
    if (line.button({.icon = is_moving(playhead, is_live) ? "pause" : "play",
                     .tip = "Play or pause",
                     .is_enabled = rows > 0 || is_live})) {
        toggle(playhead);
    }
    if (line.button({.icon = "chevronRight", .tip = "Step forward", .is_enabled = has_after}))
        list.step(investigation, TimelinePane::Direction::forward);
    if (line.button({.icon = "skipNext", .tip = "Go to the end, and follow", .is_enabled = has_after}))
        playhead.follow();

    if (ui.begin_menu("stops",
                      line.right_button({.icon = "flag", .tip = "Where to stop", .is_on = playhead.stops.any()}))) {
        draw_stops(ui, playhead.stops);
        ImGui::EndPopup();
    }
    if (ui.begin_menu("speed", line.right_button({.label = speed_text(playhead.speed), .tip = "Speed"}))) {
        draw_speeds(ui, playhead.speed);
        ImGui::EndPopup();
    }
    // As wide as it can get, so that the scrubber stays still under the mouse.
    Rect rest = line.rest(ui.ems(1.7F));
    const std::string total = grouped(rows);
    const std::string widest = std::string(2 * total.size() + 2, '0');
    Line counter(ui, cut_right(rest, ui.width(widest, Face::small) + ui.ems(1)), ui.ems(0.3F));
    counter.right_text(grouped(std::min(playhead.row() + 1, rows)) + " / " + total, ui.theme.muted);
    cut_left(rest, ui.ems(0.6F));
    draw_scrubber(ui, investigation, rest);
}

}  // namespace ima2ui::inspector
