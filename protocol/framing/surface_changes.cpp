#include "protocol/framing/surface_changes.hpp"

#include <algorithm>
#include <unordered_map>

#include "protocol/base/pointer.hpp"
#include "protocol/wire/data_model.hpp"
#include "protocol/wire/dialect_rules.hpp"

namespace ima2ui::detail {
namespace {

/// The last version of each component, in the place of its first.
std::vector<const Change*> latest_components(std::span<const Change> changes) {
    std::vector<const Change*> latest;
    std::unordered_map<std::string_view, std::size_t> places;
    const bool may_repeat = changes.size() > 1 && std::ranges::any_of(changes, [](const Change& change) {
                                return change.is_preview || change.is_revision;
                            });
    for (const Change& change : changes) {
        if (change.kind != Change::Kind::component) continue;
        const std::size_t place =
            may_repeat ? places.emplace(change.value["id"].string(), latest.size()).first->second : latest.size();
        if (place == latest.size()) latest.emplace_back();
        latest[place] = &change;
    }
    return latest;
}

/// Points a problem with "/components/<n>/…" back at where that component was written.
void trace(Diagnostic& problem, const std::vector<const Change*>& components) {
    const Pointer path(problem.path);
    const auto index = path.size() > 1 && path[0] == "components" ? array_index(path[1]) : std::nullopt;
    if (!index || *index >= components.size()) return;
    const Change& origin = *components[*index];
    problem.line = origin.line;
    if (origin.place.is_number())
        problem.path.replace(std::string_view("/components/").size(), path[1].size(), origin.place.text());
}

bool may_mend(const Diagnostic& problem) {
    return problem.code == Code::recursion_limit_exceeded || problem.code == Code::unallowed_parent ||
           problem.code == Code::unallowed_child;
}

}  // namespace

void SurfaceChanges::create(Value body, std::size_t line) {
    waiting_.insert(waiting_.begin(), {Change::Kind::create, std::move(body), line});
}

void SurfaceChanges::flush(Flush kind) {
    if (waiting_.empty() || (is_held_up_ && kind != Flush::last)) return;
    Problems problems = offer(waiting_);
    is_held_up_ = false;
    if (!problems.empty() && pace_.is_streaming()) {
        problems.clear();
        for (auto change = waiting_.begin(); problems.empty() && change != waiting_.end(); ++change) {
            problems = offer({&*change, 1});
            if (change->is_preview) problems.clear();
            if (kind == Flush::last || problems.empty() || !std::ranges::all_of(problems, may_mend)) continue;
            waiting_.erase(waiting_.begin(), change);
            is_held_up_ = true;
            return;
        }
    }
    waiting_.clear();
    if (!problems.empty()) sink_.reject(RejectionCause::invalid, std::move(problems));
}

Problems SurfaceChanges::offer(std::span<const Change> changes) {
    const std::vector<const Change*> latest = latest_components(changes);
    Value components;
    for (const Change* change : latest) components.push(change->value);

    // A new surface takes its data in one piece.
    const bool creates = changes[0].kind == Change::Kind::create;
    Surface draft{.data_model = {}};
    Value& model = draft.data_model;
    std::vector<Value> updates;
    for (const Change& change : changes) {
        if (change.kind != Change::Kind::data) continue;
        const Value value = rules_of(dialect_).null_removes && change.value.is_null() ? Value() : change.value;
        const Pointer path(change.place.string());
        if (creates && !model.is_defined()) model = Value::object();
        if (!creates || !updates.empty() || write_data(draft, path, value, Limits()))
            updates.push_back(data_message(change.place, change.value));
    }

    std::vector<Value> messages;
    if (creates) {
        Value body = changes[0].value;
        if (rules_of(dialect_).creates_with_contents) {
            body.set("components", std::exchange(components, {}));
            body.set("dataModel", std::exchange(model, {}));
        }
        messages.push_back(envelope("createSurface", std::move(body)));
    }
    if (components.is_defined()) {
        messages.push_back(
            envelope("updateComponents", Value::object({{"surfaceId", surface_id_}, {"components", components}})));
    }
    if (model.is_defined()) messages.push_back(data_message("/", model));
    std::ranges::move(updates, std::back_inserter(messages));

    Problems problems = sink_.offer(messages, changes[0].line);
    for (Diagnostic& problem : problems) trace(problem, latest);
    return problems;
}

Value SurfaceChanges::envelope(std::string_view kind, Value body) const {
    return Value::object({{"version", name_of(dialect_)}, {kind, std::move(body)}});
}

Value SurfaceChanges::data_message(const Value& path, const Value& value) const {
    const Value written = value.is_defined() || !rules_of(dialect_).null_removes ? value : nullptr;
    return envelope("updateDataModel", Value::object({{"surfaceId", surface_id_}, {"path", path}, {"value", written}}));
}

}  // namespace ima2ui::detail
