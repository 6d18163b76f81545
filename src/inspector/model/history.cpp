#include "src/inspector/model/history.hpp"

#include <algorithm>
#include <ranges>

namespace ima2ui::inspector {

void History::push(Event event) {
    if (event.kind <= Event::Kind::creation) writes_.add(event.surface.string(), event.path, events_.size());
    events_.push_back(std::move(event));
}

void History::add(const Happening& what, std::size_t line) {
    using Kind = Event::Kind;
    if (std::holds_alternative<EndOfStream>(what)) return push({Kind::end, line});
    if (const auto* write = std::get_if<Write>(&what)) {
        const bool had_ended = has_ended();
        push({Kind::write, line, write->surface, write->path, write->value});
        if (had_ended) push({Kind::end, line});
    }
    if (const auto* snapshot = std::get_if<Snapshot>(&what)) {
        for (const Value& surface : snapshot->state["surfaces"].items())
            push({Kind::creation, line, surface["id"], {}, surface["dataModel"]});
        push({Kind::end, line});
    }
    const auto* envelope = std::get_if<Envelope>(&what);
    if (envelope == nullptr) return;
    const auto [key, body] = body_of(envelope->value);
    if (key == "createSurface") return push({Kind::creation, line, body["surfaceId"], {}, body["dataModel"]});
    if (key == "deleteSurface") return push({Kind::deletion, line, body["surfaceId"]});
    if (key != "updateDataModel" && key != "dataModelUpdate") return push({Kind::other_message, line});
    const detail::Message message = detail::decode(envelope->value, detail::Strictness::tolerant, {}).message;
    if (const auto* update = std::get_if<detail::UpdateDataModel>(&message.body))
        push({Kind::write, line, body["surfaceId"], Pointer() / update->path, update->value});
}

void History::truncate(std::size_t line) {
    while (!events_.empty() && events_.back().line > line) events_.pop_back();
    writes_.truncate(events_.size());
}

std::optional<History::Culprit> History::who_blanked(std::string_view surface, const Pointer& path) const {
    constexpr int most_writes = 1000;
    std::optional<Culprit> last;
    std::optional<Culprit> earliest;
    std::optional<std::size_t> index = writes_.last(surface, path, events_.size());
    for (int seen = 0; index && seen < most_writes; ++seen, index = writes_.last(surface, path, *index)) {
        const Event& write = events_[*index];
        std::string pointer = write.kind == Event::Kind::creation ? "/dataModel" : "/value";
        const Value* there = &write.value;
        for (std::size_t i = write.path.size(); i < path.size(); ++i) {
            there = &detail::child_at(*there, path[i]);
            if (there->is_defined()) detail::append_segment(pointer, path[i]);
        }
        if (!there->is_nothing() && (!there->is_array() || there->size() > 0)) {
            if (earliest) earliest->has_removed = true;
            return earliest;
        }
        if (write.kind == Event::Kind::creation && !write.value.is_defined()) break;
        earliest = {write.line, std::move(pointer)};
        if (!last) last = earliest;
        if (write.kind == Event::Kind::creation) break;
    }
    return last;
}

std::optional<Diagnostic> History::deletion(const State& state) const {
    for (const Event& event : std::views::reverse(events_)) {
        if (event.kind == Event::Kind::deletion && state.find(event.surface.string()) == nullptr) {
            return Diagnostic{Severity::info,
                              Code::integrity_error,
                              "Surface " + detail::quote(event.surface.string()) +
                                  " is deleted here and not created again, so nothing of it is drawn.",
                              event.surface.text(),
                              "",
                              event.line};
        }
        if (event.kind != Event::Kind::end && !state.surfaces.empty()) break;
    }
    return std::nullopt;
}

}  // namespace ima2ui::inspector
