#include "src/inspector/model/history.hpp"

#include <algorithm>
#include <ranges>

namespace ima2ui::inspector {

Pointer parent_of(const Pointer& path) {
    Pointer parent;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) parent = parent / Value(path[i]);
    return parent;
}

void History::push(Event event) {
    if (event.kind <= Event::Kind::creation) writes_.add(event.surface.string(), event.path, events_.size());
    events_.push_back(std::move(event));
}

void History::add(const Happening& what, std::size_t line) {
    if (std::holds_alternative<EndOfStream>(what)) return push({Event::Kind::end, line});
    if (const auto* write = std::get_if<Write>(&what)) {
        const bool had_ended = has_ended();
        push({Event::Kind::write, line, write->surface, write->path, write->value});
        if (had_ended) push({Event::Kind::end, line});
    }
    if (const auto* snapshot = std::get_if<Snapshot>(&what)) {
        for (const Value& surface : snapshot->state["surfaces"].items())
            push({Event::Kind::creation, line, surface["id"], {}, surface["dataModel"]});
        push({Event::Kind::end, line});
    }
    const auto* envelope = std::get_if<Envelope>(&what);
    if (envelope == nullptr) return;
    const auto [key, body] = body_of(envelope->value);
    if (key == "createSurface") return push({Event::Kind::creation, line, body["surfaceId"], {}, body["dataModel"]});
    if (key == "deleteSurface") return push({Event::Kind::deletion, line, body["surfaceId"]});
    if (key != "updateDataModel" && key != "dataModelUpdate") return push({Event::Kind::other_message, line});
    const detail::Message message = detail::decode(envelope->value, detail::Strictness::tolerant, {}).message;
    if (const auto* update = std::get_if<detail::UpdateDataModel>(&message.body))
        push({Event::Kind::write, line, body["surfaceId"], Pointer() / update->path, update->value});
}

void History::note_refusal() {
    if (!events_.empty() && events_.back().kind != Event::Kind::end) events_.back().kind = Event::Kind::other_message;
}

void History::truncate(std::size_t line) {
    while (!events_.empty() && events_.back().line > line) events_.pop_back();
    writes_.truncate(events_.size());
    verdicts_.clear();
}

std::optional<History::Culprit> History::who_blanked(std::string_view surface, const Pointer& path) const {
    constexpr std::size_t most_remembered = 10'000;
    if (verdicts_.size() > most_remembered) verdicts_.clear();
    Verdict& verdict = verdicts_[{std::string(surface), path.text()}];
    if (std::optional<Culprit> newer = culprit_since(surface, path, verdict)) verdict.culprit = std::move(newer);
    verdict.events = events_.size();
    const bool is_covered = verdict.culprit && (verdict.culprit->has_removed || verdict.culprit->has_holder);
    if (is_covered || path.size() < 2) return verdict.culprit;
    const std::optional<Culprit> builder = who_began(surface, parent_of(path), verdict.culprit);
    return builder ? builder : verdict.culprit;
}

/// None if the earlier verdict stands.
std::optional<History::Culprit> History::culprit_since(std::string_view surface, const Pointer& path,
                                                       const Verdict& earlier) const {
    std::optional<Culprit> last;
    std::optional<Culprit> earliest;
    for (std::optional<std::size_t> index = writes_.last(surface, path, events_.size());
         index && *index >= earlier.events; index = writes_.last(surface, path, *index)) {
        const Event& write = events_[*index];
        if (write.kind == Event::Kind::other_message) continue;
        Culprit culprit{write.line, write.kind == Event::Kind::creation ? "/dataModel" : "/value", *index};
        const Value* there = &write.value;
        for (std::size_t i = write.path.size(); i < path.size(); ++i) {
            culprit.has_holder = there->is_defined();
            there = &detail::child_at(*there, path[i]);
            if (there->is_defined()) detail::append_segment(culprit.pointer, path[i]);
        }
        if (!there->is_nothing() && *there != "" && (!there->is_array() || there->size() > 0)) {
            if (earliest) earliest->has_removed = true;
            return earliest;
        }
        if (write.kind == Event::Kind::creation && !write.value.is_defined()) return last;
        earliest = std::move(culprit);
        if (!last) last = earliest;
        if (write.kind == Event::Kind::creation) return last;
    }
    return earlier.culprit && earlier.culprit->has_removed ? std::nullopt : last;
}

/// The first write within `holder` since the one that left none.
std::optional<History::Culprit> History::who_began(std::string_view surface, const Pointer& holder,
                                                   const std::optional<Culprit>& since) const {
    constexpr int most_writes = 1000;
    std::optional<Culprit> first;
    std::optional<std::size_t> index = writes_.last(surface, holder, events_.size());
    for (int seen = 0; index && seen < most_writes; ++seen, index = writes_.last(surface, holder, *index)) {
        const Event& write = events_[*index];
        if (write.kind == Event::Kind::creation || (since && *index <= since->event)) break;
        if (write.kind == Event::Kind::write) first = {write.line, "/path", *index};
    }
    return first;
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
