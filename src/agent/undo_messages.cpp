#include "src/agent/undo_messages.hpp"

#include "protocol/base/json_writer.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/definition/spelling.hpp"

namespace ima2ui::agent {
namespace {

void add_message(Value& messages, const Surface& surface, std::string_view kind, const Value& details = {}) {
    Value body = Value::object({{"surfaceId", surface.id}});
    for (const auto& [key, value] : details.members()) body.set(key, value);
    messages.push(Value::object({{"version", name_of(surface.dialect)}, {kind, body}}));
}

void restore_data(Value& messages, const Surface& surface, const std::string& path, const Value& before,
                  const Value& now) {
    if (before == now) return;
    if (!before.is_object() || !now.is_object()) {
        const Value written = before.is_defined() || !detail::is_v1(surface.dialect) ? before : nullptr;
        return add_message(messages, surface, "updateDataModel",
                           Value::object({{"path", path.empty() ? "/" : path}, {"value", written}}));
    }
    const auto restore_member = [&](std::string_view key) {
        std::string inner = path;
        detail::append_segment(inner, key);
        restore_data(messages, surface, inner, before[key], now[key]);
    };
    for (const auto& [key, value] : before.members()) restore_member(key.string());
    for (const auto& [key, value] : now.members()) {
        if (!before[key.string()].is_defined()) restore_member(key.string());
    }
}

Value changed_components(const Surface& before, const Surface& now) {
    Value changed;
    for (const auto& [name, text] : now.statements.members()) {
        if (!before.statements[name.string()].is_defined()) changed.push(name.text() + " = null");
    }
    for (const auto& [name, text] : before.statements.members()) {
        if (now.statements[name.string()] != text) changed.push(text);
    }
    const Value ids = before.statements.is_defined() ? Value() : before.components.ids();
    for (const Value& id : ids.items()) {
        const Value& source = before.components.source(id.string());
        if (now.components.source(id.string()) != source) changed.push(source);
    }
    return changed;
}

}  // namespace

Value undo_messages(const detail::SurfaceUndo::Before& before, const State& now) {
    Value messages = Value::array();
    const Surface empty;
    for (const auto& [id, surface] : before) {
        const Surface* current = now.find(id);
        if (current != nullptr && (!surface || surface->created != current->created))
            add_message(messages, *std::exchange(current, nullptr), "deleteSurface");
        if (!surface) continue;
        if (current == nullptr) {
            add_message(messages, *surface, "createSurface",
                        Value::object({{"catalogId", detail::unless_empty(surface->catalog_id)},
                                       {"theme", surface->theme},
                                       {"metadata", surface->metadata},
                                       {"sendDataModel", surface->send_data_model ? Value(true) : Value()}}));
            current = &empty;
        }
        if (const Value changed = changed_components(*surface, *current); changed.is_defined())
            add_message(messages, *surface, "updateComponents", Value::object({{"components", changed}}));
        restore_data(messages, *surface, "", surface->data_model, current->data_model);
    }
    return messages;
}

}  // namespace ima2ui::agent
