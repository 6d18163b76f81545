#include "src/inspector/panes/timeline_pane.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "protocol/base/characters.hpp"
#include "protocol/base/deadline.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "src/inspector/record/format.hpp"

namespace ima2ui::inspector {
namespace {

struct Filter {
    const char* label;
    std::vector<Topic> topics;
};

const char* icon_for(Topic topic, bool is_sent) {
    if (is_sent) return "arrowUpward";
    switch (topic) {
        case Topic::create: return "add";
        case Topic::components: return "layout";
        case Topic::data: return "table";
        case Topic::remove: return "delete";
        case Topic::broken: return "close";
        case Topic::prose: return "mail";
        case Topic::user: return "person";
        case Topic::host: return "edit";
        default: return "arrowDownward";
    }
}

std::string time_text(double seconds) {
    std::array<char, 32> text{};
    const auto whole = static_cast<long long>(seconds);
    if (seconds < 60) {
        std::snprintf(text.data(), text.size(), "%.2f s", seconds);
    } else if (seconds < 3600) {
        std::snprintf(text.data(), text.size(), "%lld:%04.1f", whole / 60, std::fmod(seconds, 60));
    } else {
        std::snprintf(text.data(), text.size(), "%lld:%02lld:%02lld", whole / 3600, whole / 60 % 60, whole % 60);
    }
    return text.data();
}

void draw_row(Ui& ui, Investigation& investigation, std::size_t index, std::size_t current, Rect rect) {
    const Timeline& timeline = investigation.timeline;
    const Row& row = timeline.rows()[index];
    const Entry& entry = timeline.entry(row.entry);
    if (ui.selectable(rect, index == current).pressed) investigation.playhead.go_to_row(index);
    const auto ink = [&](ImU32 color) { return index > current ? with_alpha(color, 0.5F) : color; };
    const bool is_sent = row.sent.is_defined();
    const Happening what = timeline.content(row);
    const Summary summary = summarize(what);
    const ImU32 muted = ink(ui.theme.muted);
    const bool is_bad = row.topic == Topic::error || row.topic == Topic::broken;
    const ImU32 mark = is_bad                     ? ui.color_of(row.worst.value_or(Severity::error))
                       : is_sent                  ? ui.theme.link
                       : row.topic == Topic::user ? ui.added
                                                  : ui.theme.muted;

    cut_top(rect, ui.ems(0.25F));
    Line first(ui, cut_top(rect, ui.ems(1.1F)));
    first.icon(icon_for(row.topic, is_sent), ink(mark));
    const double start = timeline.entry(0).time;
    if (entry.time > 0 && start > 0 && entry.time >= start) {
        first.right_text(time_text(entry.time - start), muted);
    } else if (entry.line > 0 && !is_sent) {
        first.right_text("line " + grouped(entry.line), muted);
    }
    if (row.worst) first.right_icon(Ui::icon_of(*row.worst), ink(ui.color_of(*row.worst)));
    if (timeline.is_changed(row.entry) && !is_sent) first.right_icon("dot", ink(ui.changed));
    first.text(summary.title, ink(ui.theme.text));
    first.text(surface_of(what).string(), muted, Face::small);

    Line second(ui, cut_top(rect, ui.ems(1.05F)));
    second.skip(ui.ems(1.4F));
    if (is_sent || entry.as<Envelope>() != nullptr) {
        second.right_text(size_text(is_sent ? row.sent.json().size() : entry.bytes),
                          ink(mix(ui.theme.muted, ui.panel, 0.25F)));
    }
    second.text(summary.detail, muted, Face::small);
}

}  // namespace

bool TimelinePane::matches(const Timeline& timeline, const Row& row) const {
    if (hidden_[static_cast<std::size_t>(row.topic)] || (only_problems_ && !row.worst)) return false;
    if (needle_.empty() && !surface_.is_string()) return true;
    const Happening what = timeline.content(row);
    if (surface_.is_string() && surface_of(what) != surface_) return false;
    return needle_.empty() || detail::lowered(written_form(what).json()).find(needle_) != std::string::npos;
}

bool TimelinePane::update(const Timeline& timeline) {
    const std::pair key(timeline.generation(), only_problems_ ? timeline.problem_count() : std::uint64_t{0});
    if (has_changed(searched_in_, key) || std::exchange(is_stale_, false)) {
        matching_.clear();
        searched_ = 0;
        needle_ = detail::lowered(search_.text());
    }
    if (!is_filtering()) return false;
    const detail::Deadline deadline(0.006);
    for (; searched_ < timeline.rows().size(); ++searched_) {
        if (deadline.has_passed()) return true;
        if (matches(timeline, timeline.rows()[searched_])) matching_.push_back(static_cast<std::uint32_t>(searched_));
    }
    return false;
}

void TimelinePane::step(Investigation& investigation, Direction direction) const {
    const bool forward = direction == Direction::forward;
    Playhead& playhead = investigation.playhead;
    const std::size_t row = playhead.row();
    if (!is_filtering()) return playhead.go_to_row(forward ? row + 1 : std::max<std::size_t>(row, 1) - 1);
    const auto next = forward ? std::ranges::upper_bound(matching_, row) : std::ranges::lower_bound(matching_, row);
    if (next != (forward ? matching_.end() : matching_.begin())) playhead.go_to_row(forward ? next[0] : next[-1]);
}

void TimelinePane::draw_filters(Ui& ui, const Investigation& investigation) {
    const std::array filters{
        Filter{"Surfaces", {Topic::create, Topic::remove}},
        Filter{"Components", {Topic::components}},
        Filter{"Data updates", {Topic::data}},
        Filter{"Function calls", {Topic::call, Topic::answer}},
        Filter{"Actions and errors sent", {Topic::action, Topic::error}},
        Filter{"The user and the host", {Topic::user, Topic::host}},
        Filter{"Prose and broken lines", {Topic::prose, Topic::broken}},
    };
    for (const Filter& filter : filters) {
        const detail::WithItemTrait staying(detail::ItemTrait::keeps_popup_open);
        if (!ui.menu_item(filter.label, nullptr, !hidden_[static_cast<std::size_t>(filter.topics[0])])) continue;
        for (const Topic topic : filter.topics) hidden_.flip(static_cast<std::size_t>(topic));
        is_stale_ = true;
    }
    ImGui::Separator();
    if (ui.menu_item("Only with problems", nullptr, only_problems_)) {
        only_problems_ = !only_problems_;
        is_stale_ = true;
    }
    const Timeline& timeline = investigation.timeline;
    const Value surface =
        timeline.rows().empty() ? Value() : surface_of(timeline.content(timeline.rows()[investigation.playhead.row()]));
    if (ui.menu_item("Only this message's surface", nullptr, surface_.is_string(),
                     surface_.is_string() || surface.is_string())) {
        surface_ = surface_.is_string() ? Value() : surface;
        is_stale_ = true;
    }
}

void TimelinePane::draw(Ui& ui, Investigation& investigation, Rect rect) {
    const Timeline& timeline = investigation.timeline;
    Line bar(ui, cut_top(rect, ui.bar + ui.ems(0.3F)), ui.ems(0.5F));
    if (ui.begin_menu("filters", bar.right_button({.icon = "filter", .tip = "Filter", .is_on = has_filters()}))) {
        draw_filters(ui, investigation);
        ImGui::EndPopup();
    }
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    Rect field = bar.rest(ui.ems(1.7F));
    cut_right(field, ui.ems(0.2F));
    if (ui.field("Search", search_, field, Face::body, ImGuiInputTextFlags_EscapeClearsAll)) is_stale_ = true;
    if (is_stale_ || searched_in_.first != timeline.generation()) update(timeline);

    const std::size_t count = is_filtering() ? matching_.size() : timeline.rows().size();
    if (is_filtering() || timeline.forgotten() > 0) {
        const std::string text = is_filtering()
                                     ? grouped(count) + " of " + grouped(timeline.rows().size()) + " shown"
                                     : "A snapshot stands for " + grouped(timeline.forgotten()) + " older ones";
        Line(ui, cut_bottom(rect, ui.row)).text(text, ui.theme.muted, Face::small);
    }
    if (Ui::begin_pane("rows", rect)) {
        const std::size_t current = investigation.playhead.row();
        const float height = ui.ems(0.25F) * 2 + ui.ems(1.1F) + ui.ems(1.05F);
        const auto listed =
            is_filtering() ? static_cast<std::size_t>(std::ranges::lower_bound(matching_, current) - matching_.begin())
                           : current;
        if (has_changed(revealed_, listed)) reveal_.ask();
        if (reveal_.is_due()) Ui::reveal(listed, height);
        Ui::rows(count, height, [&](std::size_t i, const Rect& row) {
            draw_row(ui, investigation, is_filtering() ? matching_[i] : i, current, row);
        });
    }
    Ui::end_pane();
}

}  // namespace ima2ui::inspector
