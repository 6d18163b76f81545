#include "protocol/framing/foreign/ag_ui_activities.hpp"

#include <algorithm>

#include "protocol/base/pointer.hpp"
#include "protocol/framing/stream_item.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {
namespace {

using ComponentsById = std::map<std::string_view, const Value*>;

ComponentsById components_by_id(const Value& message) {
    ComponentsById found;
    for (const Value& component : message["updateComponents"]["components"].items())
        found[component["id"].string()] = &component;
    return found;
}

bool has_creation(const Value& messages) {
    for (const Value& message : messages.items()) {
        if (message["createSurface"].is_object()) return true;
    }
    return false;
}

/// Whether applying `later` leaves nothing of what `earlier` did.
bool overwrites(const Value& later, const Value& earlier) {
    if (later == earlier) return true;
    if (later["updateDataModel"].is_object() && earlier["updateDataModel"].is_object())
        return later["updateDataModel"]["path"] == earlier["updateDataModel"]["path"];
    if (!later["updateComponents"].is_object() || !earlier["updateComponents"].is_object()) return false;
    const ComponentsById now = components_by_id(later);
    return std::ranges::all_of(components_by_id(earlier),
                               [&](const auto& old) { return !old.first.empty() && now.contains(old.first); });
}

Value with_changed_components(Value message, const Value& earlier) {
    const ComponentsById before = components_by_id(earlier);
    Value changed = Value::array();
    for (const Value& component : message["updateComponents"]["components"].items()) {
        const auto old = before.find(component["id"].string());
        if (old == before.end() || *old->second != component) changed.push(component);
    }
    if (changed.size() == 0) return {};
    message.edit("updateComponents").set("components", changed);
    return message;
}

/// The writes that make `after` of `before`. False if that takes too many, or paths that A2UI cannot spell.
bool find_writes(const std::string& path, const Value& before, const Value& after, Value& writes) {
    constexpr std::size_t most_writes = 256;
    if (before == after) return true;
    const bool is_list = before.is_array() && after.is_array() && after.size() >= before.size();
    if (!is_list && !(before.is_object() && after.is_object())) {
        writes.push(Value::object({{"path", path.empty() ? "/" : path}, {"value", after}}));
        return writes.size() <= most_writes && !after.is_null();
    }
    const auto within = [&](std::string_view key, const Value& old, const Value& now) {
        std::string inner = path;
        append_segment(inner, key);
        return !key.empty() && find_writes(inner, old, now, writes);
    };
    for (std::size_t i = 0; is_list && i < after.size(); ++i) {
        if (!before[i].same(after[i]) && !within(std::to_string(i), before[i], after[i])) return false;
    }
    for (const auto& [key, member] : after.members()) {
        if (!within(key.string(), before[key.string()], member)) return false;
    }
    for (const auto& [key, member] : before.members()) {
        if (!after[key.string()].is_defined() && !within(key.string(), member, {})) return false;
    }
    return true;
}

void send_changed_data(const Value& message, const Value& earlier, AnswerSink& sink) {
    const Value& body = message["updateDataModel"];
    const std::string path = body["path"] == "/" ? "" : body["path"].text();
    Value writes;
    if (body["path"] != earlier["updateDataModel"]["path"] ||
        !find_writes(path, earlier["updateDataModel"]["value"], body["value"], writes))
        return sink.take_message(message);
    for (Value write : writes.items()) {
        write.set("surfaceId", body["surfaceId"]);
        sink.take_message(Value::object({{"version", message["version"]}, {"updateDataModel", write}}));
    }
}

void send_difference(const Value& messages, const Value& earlier, AnswerSink& sink) {
    // Once one message has changed, a later one that overwrites it must do so again.
    std::vector<Pointer> changed_paths;
    bool has_new_components = false;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const Value& message = messages[i];
        const bool is_data = message["updateDataModel"].is_object();
        const bool is_components = message["updateComponents"].is_object();
        const Pointer path(message["updateDataModel"]["path"].string());
        const auto overlaps = [&](const Pointer& other) { return path.starts_with(other) || other.starts_with(path); };
        const bool is_forced = is_data ? i < earlier.size() && std::ranges::any_of(changed_paths, overlaps)
                                       : is_components && has_new_components;
        if (!is_forced && message == earlier[i]) continue;
        if (!is_forced && is_data && earlier[i]["updateDataModel"].is_object()) {
            send_changed_data(message, earlier[i], sink);
        } else if (!is_forced && is_components && earlier[i]["updateComponents"].is_object()) {
            if (const Value changed = with_changed_components(message, earlier[i]); changed.is_defined())
                sink.take_message(changed);
        } else {
            sink.take_message(message);
        }
        if (is_data) changed_paths.push_back(path);
        has_new_components = has_new_components || is_components;
    }
}

/// Whether the surface can go from the one list to the other without being made anew.
bool is_continuation(const Value& messages, const Value& earlier) {
    bool continues = has_creation(earlier) && messages.size() >= earlier.size();
    for (std::size_t i = 0; continues && i < earlier.size(); ++i) continues = overwrites(messages[i], earlier[i]);
    return continues;
}

}  // namespace

void AgUiActivities::show(const std::string& activity, const Value& messages, Origin origin, AnswerSink& sink) {
    std::vector<std::string> order;
    std::map<std::string, Value> by_surface;
    for (const Value& message : messages.items()) {
        // The scanner has reported a broken one.
        if (!message.is_defined()) continue;
        const auto [entry, is_first] = by_surface.emplace(surface_id_in(message), Value::array());
        if (is_first) order.push_back(entry->first);
        entry->second.push(message);
    }
    std::erase_if(created_[activity], [&](const std::string& id) {
        const auto drawn = drawings_.find(id);
        if (drawn == drawings_.end() || drawn->second.activity != activity || activity.empty()) return true;
        // Another tool may have run within this one, so a result replaces only its own attempts.
        if (by_surface.contains(id) || (origin == Origin::result && drawn->second.origin != Origin::call)) return false;
        sink.delete_surface(id);
        drawings_.erase(drawn);
        return true;
    });
    for (const std::string& id : order) draw(id, {activity, run_, origin, by_surface[id]}, sink);
}

void AgUiActivities::append(const std::string& activity, const Value& messages, AnswerSink& sink) {
    for (const Value& message : messages.items()) {
        sink.take_message(message);
        const auto drawn = drawings_.find(surface_id_in(message));
        if (drawn != drawings_.end() && drawn->second.activity == activity) drawn->second.messages.push(message);
    }
}

void AgUiActivities::release(const std::string& activity) {
    const auto created = created_.extract(activity);
    if (!created) return;
    for (const std::string& id : created.mapped()) {
        if (const auto drawn = drawings_.find(id); drawn != drawings_.end() && drawn->second.activity == activity)
            drawn->second.activity.clear();
    }
}

bool AgUiActivities::is_related(const Drawing& now, const Drawing& before) {
    if (!now.activity.empty() && now.activity == before.activity) return true;
    if (now.run != before.run) return false;
    // A call, its result and the middleware's snapshot tell of one drawing. So do snapshots that have no id.
    return now.origin != before.origin || (now.activity.empty() && has_creation(now.messages));
}

void AgUiActivities::draw(const std::string& surface_id, Drawing drawing, AnswerSink& sink) {
    Drawing& before = drawings_[surface_id];
    const bool is_alive = surface_id.empty() || sink.dialect_of(surface_id).has_value();
    const Value earlier = is_alive && is_related(drawing, before) ? before.messages : Value();
    // The client chooses the catalog of a call, and the agent that of the result which repeats it.
    const auto is_bare_creation = [](const Value& message) { return message["createSurface"].size() == 2; };
    if (drawing.origin == Origin::result && is_bare_creation(drawing.messages[0]) && is_bare_creation(earlier[0]) &&
        before.origin != Origin::result)
        drawing.messages.edit(std::size_t{0}) = earlier[0];
    const Value& messages = drawing.messages;
    if (messages == earlier) return;

    if (is_continuation(messages, earlier)) {
        send_difference(messages, earlier, sink);
    } else if (!has_creation(messages)) {
        // Updates that are not cumulative only follow one another.
        const bool is_grown =
            before.activity == drawing.activity && !has_creation(earlier) && messages[0] == earlier[0];
        send_difference(messages, is_grown ? earlier : Value(), sink);
    } else {
        sink.start_over();
        for (std::size_t i = 0; i < messages.size(); ++i) {
            if (!Envelope{messages[i]}.is_call() || messages[i] != earlier[i]) sink.take_message(messages[i]);
        }
    }
    if (has_creation(messages)) created_[drawing.activity].insert(surface_id);
    before = std::move(drawing);
}

}  // namespace ima2ui::detail
