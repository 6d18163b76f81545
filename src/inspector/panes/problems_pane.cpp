#include "src/inspector/panes/problems_pane.hpp"

#include <algorithm>

namespace ima2ui::inspector {
namespace {

constexpr std::size_t page_size = 50;

}  // namespace

void ProblemsPane::sort(const Timeline& timeline) {
    if (!has_changed(sorted_, timeline.problem_stamp())) return;
    order_.clear();
    for (const Severity severity : {Severity::error, Severity::warning, Severity::info}) {
        const std::size_t before = order_.size();
        for (std::size_t i = 0; i < timeline.problem_count(); ++i) {
            if (timeline.problem(i).diagnostic.severity == severity) order_.push_back(i);
        }
        counts_[static_cast<std::size_t>(severity)] = order_.size() - before;
    }
    if (page_ * page_size >= order_.size()) page_ = 0;
}

void ProblemsPane::select_next(Investigation& investigation) {
    sort(investigation.timeline);
    if (order_.empty()) return;
    if (next_ >= order_.size()) next_ = 0;
    page_ = next_ / page_size;
    investigation.select_problem(investigation.timeline.problem(order_[next_++]));
}

void ProblemsPane::draw_bar(Ui& ui, Investigation& investigation, const Rect& rect) {
    Line bar(ui, rect, ui.ems(0.3F));
    const bool is_strict = investigation.timeline.is_strict();
    if (!order_.empty() &&
        bar.right_button({.icon = is_folded_ ? "expandLess" : "expandMore", .tip = "Show or hide the problems"}))
        is_folded_ = !is_folded_;
    const bool toggles =
        bar.right_button({.label = "Strict", .tip = "Replay as a strict renderer would", .is_on = is_strict});
    if (order_.size() > page_size && !is_folded_) {
        if (bar.right_button({.icon = "chevronRight",
                              .tip = "Later problems",
                              .is_enabled = (page_ + 1) * page_size < order_.size()}))
            ++page_;
        if (bar.right_button({.icon = "chevronLeft", .tip = "Earlier problems", .is_enabled = page_ > 0})) --page_;
    }
    bar.skip(ui.pad - ui.ems(0.3F));
    if (order_.empty()) bar.icon("checkCircle", ui.added);
    bar.text(order_.empty() ? "No problems" : "Problems", order_.empty() ? ui.theme.muted : ui.theme.text,
             order_.empty() ? Face::body : Face::strong);
    constexpr std::array nouns{"error", "warning", "hint"};
    for (std::size_t i = 0; i < nouns.size(); ++i) {
        bar.skip(counts_[i] > 0 ? ui.ems(0.2F) : 0);
        if (counts_[i] > 0) bar.text(counted(counts_[i], nouns[i]), ui.color_of(static_cast<Severity>(i)), Face::small);
    }
    if (toggles) investigation.set_strict(!is_strict);
}

void ProblemsPane::draw(Ui& ui, Investigation& investigation, Rect& rect) {
    const Timeline& timeline = investigation.timeline;
    sort(timeline);
    const bool shows_list = !order_.empty() && !is_folded_;
    most_height_ = std::clamp(most_height_, 3.0F, std::max(3.0F, rect.height / ui.theme.em - 8));
    const float height = shows_list ? std::clamp(list_height_, ui.row, ui.ems(most_height_)) : 0;
    Rect own = cut_bottom(rect, ui.ems(2.1F) + height);
    fill(own, ui.panel);
    float dragged = height / ui.theme.em;
    ui.splitter("Resize the problems", cut_bottom(rect, ui.ems(0.3F)), Axis::vertical, dragged, -1);
    if (shows_list && dragged != height / ui.theme.em) most_height_ = dragged;
    draw_bar(ui, investigation, cut_top(own, ui.ems(2.1F)));
    sort(timeline);
    if (!shows_list) return;
    if (Ui::begin_pane("problems", own)) {
        for (std::size_t i = page_ * page_size; i < std::min(order_.size(), (page_ + 1) * page_size); ++i) {
            ImGui::PushID(static_cast<int>(i));
            problem_row(ui, investigation, timeline.problem(order_[i]));
            ImGui::PopID();
        }
        Ui::next(ui.ems(0.3F));
        list_height_ = ImGui::GetCursorPosY();
    }
    Ui::end_pane();
}

}  // namespace ima2ui::inspector
