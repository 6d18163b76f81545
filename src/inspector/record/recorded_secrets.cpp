#include "src/inspector/record/recorded_secrets.hpp"

#include <algorithm>

#include "protocol/client/client_access.hpp"
#include "protocol/client/language.hpp"
#include "src/inspector/record/masking.hpp"

namespace ima2ui::inspector {
namespace {

std::optional<detail::Message> message_in(const Entry& entry) {
    const auto* envelope = entry.as<Envelope>();
    return envelope != nullptr
               ? std::optional(detail::decode(envelope->value, detail::Strictness::tolerant, {}).message)
               : std::nullopt;
}

/// Otherwise all that the core would have said before it is either still there after it, or is found by its path. Only
/// in statements may the paths depend on the data.
bool may_lose_secrets(const Entry& entry, const std::optional<detail::Message>& message,
                      const detail::ClientAccess& access) {
    const auto reshapes = [&](const Value& value) {
        return access.uses_language() && !value.is_string() && !value.is_number();
    };
    if (const auto* update = message ? std::get_if<detail::UpdateDataModel>(&message->body) : nullptr)
        return reshapes(update->value);
    if (const auto* write = entry.as<Write>()) return reshapes(write->value);
    if (const auto* gesture = entry.as<Gesture>()) return gesture->kind >= Gesture::Kind::trigger;
    return message || entry.as<Snapshot>() != nullptr;
}

bool ends_with(const Pointer& path, const Pointer& end) {
    if (end.size() > path.size()) return false;
    for (std::size_t i = 0; i < end.size(); ++i) {
        if (end[i] != path[path.size() - end.size() + i]) return false;
    }
    return true;
}

}  // namespace

RecordedSecrets::RecordedSecrets(const ClientOptions& options)
    : client_({.catalogs = options.catalogs,
               .limits = options.limits,
               .language = options.language ? options.language->muted() : nullptr}) {
    detail::ClientAccess(client_).begin_dry_run();
}

void RecordedSecrets::add(const std::vector<Entry>& entries) {
    edited_paths_.clear();
    secret_edits_.clear();
    replay_all(entries);
    add_edits(entries);
    if (fields_.empty() && places_.empty()) return;
    for (const Entry& entry : entries) add_values(entry);
}

void RecordedSecrets::replay_all(const std::vector<Entry>& entries) {
    const detail::ClientAccess access(client_);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Entry& entry = entries[i];
        const std::optional<detail::Message> message = message_in(entry);
        if (message && std::holds_alternative<detail::CallRendererFunction>(message->body)) continue;
        if (const auto* create = message ? std::get_if<detail::CreateSurface>(&message->body) : nullptr)
            add_sent_fields(message->surface_id, create->components);
        if (const auto* update = message ? std::get_if<detail::UpdateComponents>(&message->body) : nullptr)
            add_sent_fields(message->surface_id, update->components);
        if (may_lose_secrets(entry, message, access)) ask_client(access);
        if (const auto* gesture = entry.as<Gesture>()) {
            if (gesture->is_secret) fields_.emplace(gesture->surface.text(), gesture->component.text());
            if (const std::optional<Pointer> path = edited_path(client_, *gesture)) edited_paths_[i] = *path;
        }
        replay(client_, entry.what, 0);
        // The user's next edit may replace what it brought.
        if (const auto* snapshot = entry.as<Snapshot>()) {
            ask_client(access);
            for (const Value& surface : snapshot->state["surfaces"].items()) {
                for (const Value& run : surface["components"].items())
                    add_sent_fields(surface["id"].text(), run["sources"]);
            }
        }
    }
    ask_client(access);
}

void RecordedSecrets::ask_client(const detail::ClientAccess& access) {
    for (const Surface& surface : access.state.surfaces) {
        if (surface.revision <= asked_at_ || !detail::may_have_secrets(surface)) continue;
        const detail::Secrets& secrets = access.environment.secrets().of(surface);
        texts_.add(secrets.values);
        for (const std::string& id : secrets.fields) fields_.emplace(surface.id, id);
        for (const Pointer& place : secrets.bound) {
            places_[surface.id].insert(place.text());
            names_.emplace(place[place.size() - 1]);
        }
        if (std::ranges::count(secrets.places, Pointer()) > 0) texts_.add(surface.data_model);
    }
    asked_at_ = access.state.revision;
}

void RecordedSecrets::add_sent_fields(const std::string& surface, const Value& components) {
    for (const Value& component : components.items()) {
        if (!detail::is_written_as_obscured(component)) continue;
        fields_.emplace(surface, component["id"].text());
        const Value& value = component["value"];
        if (!value.is_object()) texts_.add(value);
        const Value& written = value[value["@path"].is_defined() ? "@path" : "path"];
        const Pointer path = Pointer() / Pointer(written.string());
        std::vector<Pointer>& ends = path_ends_[surface];
        if (path.size() == 0 || std::ranges::count(ends, path) > 0) continue;
        ends.push_back(path);
        names_.emplace(path[path.size() - 1]);
    }
}

bool RecordedSecrets::is_secret_place(const std::string& surface, const Pointer& path) const {
    if (path.size() == 0 || !names_.contains(std::string(path[path.size() - 1]))) return false;
    if (const auto places = places_.find(surface); places != places_.end() && places->second.contains(path.text()))
        return true;
    const auto ends = path_ends_.find(surface);
    return ends != path_ends_.end() &&
           std::ranges::any_of(ends->second, [&](const Pointer& end) { return ends_with(path, end); });
}

void RecordedSecrets::add_edits(const std::vector<Entry>& entries) {
    std::vector<Entry> gestures;
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].as<Gesture>() == nullptr && entries[i].as<Sent>() == nullptr) continue;
        gestures.push_back(entries[i]);
        indices.push_back(i);
    }
    for (std::size_t i = 0; i < gestures.size(); ++i) {
        const auto* edit = gestures[i].as<Gesture>();
        if (edit == nullptr || edit->kind >= Gesture::Kind::trigger || edit->value.is_boolean()) continue;
        const auto path = edited_paths_.find(indices[i]);
        if (!fields_.contains({edit->surface.text(), edit->component.text()}) &&
            (path == edited_paths_.end() || !is_secret_place(edit->surface.text(), path->second))) {
            continue;
        }
        secret_edits_.insert(indices[i]);
        // What was only on its way to being typed is masked in its edit, and not sought elsewhere.
        if (!is_superseded(gestures, i)) texts_.add(edit->value);
    }
}

void RecordedSecrets::add_values(const std::string& surface, const Pointer& path, const Value& value) {
    if (is_secret_place(surface, path)) return texts_.add(value);
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
        add_values(surface, path / Value(std::to_string(i)), value[i]);
    for (const auto& [key, member] : value.members()) add_values(surface, path / key, member);
}

void RecordedSecrets::add_values(const Entry& entry) {
    if (const std::optional<detail::Message> message = message_in(entry)) {
        if (const auto* create = std::get_if<detail::CreateSurface>(&message->body)) {
            add_values(message->surface_id, {}, create->data_model);
        } else if (const auto* data = std::get_if<detail::UpdateDataModel>(&message->body)) {
            add_values(message->surface_id, Pointer() / data->path, data->value);
            // A message that misnames its value is refused, and is recorded all the same.
            const Value body = body_of(entry.as<Envelope>()->value).value;
            for (const auto& [key, member] : body.members()) {
                if (key != "surfaceId" && key != "path" && key != "contents")
                    add_values(message->surface_id, Pointer() / data->path, member);
            }
        } else if (const auto* update = std::get_if<detail::UpdateComponents>(&message->body)) {
            for (const auto& [path, value] : update->initial_data) add_values(message->surface_id, path, value);
        }
    } else if (const auto* snapshot = entry.as<Snapshot>()) {
        for (const Value& surface : snapshot->state["surfaces"].items())
            add_values(surface["id"].text(), {}, surface["dataModel"]);
    } else if (const auto* write = entry.as<Write>()) {
        add_values(write->surface.text(), write->path, write->value);
    } else if (const auto* step = entry.as<Step>()) {
        const std::string id = step->value[step->value["type"].is_defined() ? "type" : "set"].text();
        if (std::ranges::count(fields_, id, &std::pair<std::string, std::string>::second) == 0) return;
        texts_.add(step->value["text"]);
        texts_.add(step->value["value"]);
    }
}

bool RecordedSecrets::may_be_in(std::string_view text) const {
    const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    return has("obscured") || has("password") || std::ranges::any_of(names_, has);
}

}  // namespace ima2ui::inspector
