#include "protocol/framing/foreign/ag_ui_activities.hpp"

#include <algorithm>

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

void send_difference(const Value& messages, const Value& earlier, AnswerSink& sink) {
    // Once one message has changed, later ones of its kind may have to overwrite it again.
    bool has_new_data = false;
    bool has_new_components = false;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const Value& message = messages[i];
        const bool is_data = message["updateDataModel"].is_object();
        const bool is_components = message["updateComponents"].is_object();
        const bool is_forced = (is_data && has_new_data) || (is_components && has_new_components);
        if (!is_forced && message == earlier[i]) continue;
        const bool is_partial = is_components && !is_forced && earlier[i]["updateComponents"].is_object();
        const Value change = is_partial ? with_changed_components(message, earlier[i]) : message;
        if (change.is_defined()) sink.take_message(change);
        has_new_data = has_new_data || is_data;
        has_new_components = has_new_components || is_components;
    }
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

void AgUiActivities::draw(const std::string& surface_id, Drawing drawing, AnswerSink& sink) {
    Drawing& before = drawings_[surface_id];
    const bool is_same_activity = !drawing.activity.empty() && before.activity == drawing.activity;
    const bool is_alive = surface_id.empty() || sink.dialect_of(surface_id).has_value();
    const Value earlier = is_alive && (is_same_activity || before.run == run_) ? before.messages : Value();
    // The client chooses the catalog of a call, and the agent that of the result which repeats it.
    const auto is_bare_creation = [](const Value& message) { return message["createSurface"].size() == 2; };
    if (drawing.origin == Origin::result && is_bare_creation(drawing.messages[0]) && is_bare_creation(earlier[0]) &&
        before.origin != Origin::result)
        drawing.messages.edit(std::size_t{0}) = earlier[0];
    const Value& messages = drawing.messages;
    if (messages == earlier) return;

    bool is_continued = earlier.is_defined() && has_creation(earlier) && messages.size() >= earlier.size();
    for (std::size_t i = 0; is_continued && i < earlier.size(); ++i) is_continued = overwrites(messages[i], earlier[i]);
    if (is_continued || !has_creation(messages)) {
        send_difference(messages, is_continued || is_same_activity ? earlier : Value(), sink);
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
