// The sources that the window has shown before. Opening another never loses one, or what the user did to it.

#include <algorithm>

#include "src/app/viewer.hpp"

namespace ima2ui::app {

void Viewer::swap(SetAside& other) {
    std::swap(settings_, other.settings);
    MediaOptions media = media_.options();
    media_.set_options(std::exchange(other.media, std::move(media)));
    std::swap(remote_media_bar_, other.remote_media_bar);
    host_.swap(other.host);
    workbench_.swap(other.opened);
    observer_.swap(other.observer);
    agent_.swap(other.agent);
    step_player_.swap(other.step_player);
    feed_.swap(other.feed);
    std::swap(reader_, other.reader);
    std::swap(message_count_, other.message_count);
    stamp_.swap(other.stamp);
    evaluated_ = 0;
}

void Viewer::replace(const Request& request) {
    std::erase_if(set_aside_, [](const auto& earlier) { return earlier->is_dispensable(); });
    SetAside& last = *set_aside_.emplace_back(std::make_unique<SetAside>());
    last.settings = settings_;
    swap(last);
    settings_.agent = {};
    settings_.host = nullptr;
    settings_.at.reset();
    start(request);
    if (!last.is_dispensable()) workbench_.announce("Ctrl+Z goes back to " + last.opened.name + ".");
}

void Viewer::undo_open() {
    for (std::size_t i = 0; i < set_aside_.size(); ++i) {
        if (set_aside_[i]->was_replaced) wanted_back_ = i;
    }
}

void Viewer::go_back(std::size_t index) {
    const auto place = set_aside_.begin() + static_cast<std::ptrdiff_t>(index);
    SetAside& left = **place;
    swap(left);
    left.was_replaced = false;
    if (std::exchange(has_pasted_nothing_, false)) {
        set_aside_.erase(place);
        return workbench_.announce("The clipboard holds no A2UI message.", Severity::warning);
    }
    workbench_.announce("The menu leads back to " + left.opened.name + ".");
    std::rotate(place, place + 1, set_aside_.end());
}

/// Only reading a text tells whether it is a stream. Any other is taken back at once.
void Viewer::finish_paste() {
    const inspector::Timeline& timeline = workbench_.investigation().timeline;
    for (std::size_t i = 0; i < timeline.total(); ++i) {
        const inspector::Entry& entry = timeline.entry(i);
        const auto* broken = entry.as<inspector::Broken>();
        if (broken != nullptr
                ? !broken->text.string().empty()
                : entry.as<inspector::Prose>() == nullptr && entry.as<inspector::EndOfStream>() == nullptr)
            return;
    }
    undo_open();
    has_pasted_nothing_ = wanted_back_.has_value();
}

}  // namespace ima2ui::app
