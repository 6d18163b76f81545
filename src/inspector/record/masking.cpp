#include "src/inspector/record/masking.hpp"

#include <algorithm>

namespace ima2ui::inspector {
namespace {

/// A shorter secret is masked only where it is a whole value.
constexpr std::size_t shortest_searched = 4;

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

/// What a stream would not replay without. A password that is spelled like an id leaves the id alone.
bool is_structure(std::string_view key) {
    return is_among(
        key, {"version", "surfaceId", "catalogId",         "catalog",       "id",   "component", "componentId", "root",
              "child",   "children",  "trigger",           "content",       "path", "call",      "variant",     "key",
              "dialect", "format",    "sourceComponentId", "functionCallId"});
}

class Secrets {
public:
    /// These two learn, in this order, and `hide` then masks.
    void find_fields(const Entry& entry);
    void find_values(const Entry& entry, bool is_passing);
    void hide(Entry& entry) const;
    bool has_fields() const { return !fields_.empty(); }

private:
    void find_fields(const Value& surface, const Value& components);
    void find_values(const std::string& surface, const Pointer& path, const Value& value);
    void add(const Value& secret);
    void add_all(const Value& secrets);
    void find_in_view_state(const std::string& surface, const Value& node);
    bool is_obscured(const Gesture& gesture) const;
    std::string hidden(const std::string& text) const;
    Value hidden(const Value& value, bool is_data) const;

    /// Surfaces and the ids of their obscured fields; and the paths that these are bound to, which may be relative.
    std::set<std::pair<std::string, std::string>> fields_;
    std::map<std::string, std::vector<Pointer>> paths_;
    std::set<std::string, std::less<>> texts_;
    /// Of the texts that are searched for, the longest first.
    std::set<std::size_t, std::greater<>> lengths_;
};

void Secrets::find_fields(const Value& surface, const Value& components) {
    for (const Value& component : components.items()) {
        if (component["variant"] != "obscured") continue;
        fields_.emplace(surface.text(), component["id"].text());
        const Value& value = component["value"];
        add(value);
        if (!value["path"].is_string()) continue;
        std::vector<Pointer>& paths = paths_[surface.text()];
        if (const Pointer path(value["path"].string()); std::ranges::count(paths, path) == 0) paths.push_back(path);
    }
}

void Secrets::find_fields(const Entry& entry) {
    if (const auto* envelope = entry.as<Envelope>()) {
        const detail::Message message = detail::decode(envelope->value, false, {}).message;
        if (const auto* create = std::get_if<detail::CreateSurface>(&message.body)) {
            find_fields(message.surface_id, create->components);
        } else if (const auto* update = std::get_if<detail::UpdateComponents>(&message.body)) {
            find_fields(message.surface_id, update->components);
        }
    } else if (const auto* snapshot = entry.as<Snapshot>()) {
        for (const Value& surface : snapshot->state["surfaces"].items()) {
            for (const Value& run : surface["components"].items()) find_fields(surface["id"], run["sources"]);
            find_fields(surface["id"], surface["obscured"]);
        }
    } else if (const auto* gesture = entry.as<Gesture>(); gesture != nullptr && gesture->is_secret) {
        fields_.emplace(gesture->surface.text(), gesture->component.text());
    }
}

void Secrets::add(const Value& secret) {
    if (!secret.is_number() && secret.string().empty()) return;
    const std::string text = secret.text();
    // Text that was broken on its way still has its escapes.
    const std::string quoted = Value(text).json();
    for (const std::string& form : {text, quoted.substr(1, quoted.size() - 2)}) {
        if (form.size() >= shortest_searched) lengths_.insert(form.size());
        texts_.insert(form);
    }
}

void Secrets::add_all(const Value& secrets) {
    add(secrets);
    for (const auto& [key, member] : secrets.members()) add_all(member);
}

void Secrets::find_values(const std::string& surface, const Pointer& path, const Value& value) {
    const auto bound = paths_.find(surface);
    if (bound == paths_.end()) return;
    // Inside a template any path may mean the item's, so only its end is compared.
    for (const Pointer& tail : bound->second) {
        std::size_t same = 0;
        while (same < std::min(tail.size(), path.size()) &&
               tail[tail.size() - 1 - same] == path[path.size() - 1 - same]) {
            ++same;
        }
        if (same == tail.size()) add(value);
    }
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
        find_values(surface, path / Value(std::to_string(i)), value[i]);
    }
    for (const auto& [key, member] : value.members()) find_values(surface, path / key, member);
}

/// A field without a binding keeps its text there.
void Secrets::find_in_view_state(const std::string& surface, const Value& node) {
    for (const auto& [id, state] : node[""].members()) {
        if (fields_.contains({surface, id.text()})) add_all(state);
    }
    for (const auto& [key, deeper] : node.members()) {
        if (key != "") find_in_view_state(surface, deeper);
    }
}

bool Secrets::is_obscured(const Gesture& gesture) const {
    return fields_.contains({gesture.surface.text(), gesture.component.text()});
}

void Secrets::find_values(const Entry& entry, bool is_passing) {
    if (const auto* envelope = entry.as<Envelope>()) {
        const detail::Message message = detail::decode(envelope->value, false, {}).message;
        if (const auto* create = std::get_if<detail::CreateSurface>(&message.body)) {
            find_values(message.surface_id, {}, create->data_model);
        } else if (const auto* data = std::get_if<detail::UpdateDataModel>(&message.body)) {
            find_values(message.surface_id, data->path, data->value);
        } else if (const auto* update = std::get_if<detail::UpdateComponents>(&message.body)) {
            for (const auto& [path, value] : update->initial_data) find_values(message.surface_id, path, value);
        }
    } else if (const auto* snapshot = entry.as<Snapshot>()) {
        for (const Value& surface : snapshot->state["surfaces"].items()) {
            find_values(surface["id"].text(), {}, surface["dataModel"]);
            find_in_view_state(surface["id"].text(), surface["viewState"]);
        }
    } else if (const auto* write = entry.as<Write>()) {
        find_values(write->surface.text(), write->path, write->value);
    } else if (const auto* gesture = entry.as<Gesture>()) {
        if (!is_passing && is_obscured(*gesture)) add_all(gesture->value);
    } else if (const auto* step = entry.as<Step>()) {
        const std::string id = step->value[step->value["type"].is_defined() ? "type" : "set"].text();
        if (std::ranges::count(fields_, id, &std::pair<std::string, std::string>::second) == 0) return;
        add(step->value["text"]);
        add(step->value["value"]);
    }
}

std::string Secrets::hidden(const std::string& text) const {
    if (texts_.contains(text)) return std::string(mask);
    std::string result;
    for (std::string_view rest = text; !rest.empty();) {
        const auto length = std::ranges::find_if(
            lengths_, [&](std::size_t size) { return size <= rest.size() && texts_.contains(rest.substr(0, size)); });
        result += length != lengths_.end() ? mask : rest.substr(0, 1);
        rest.remove_prefix(length != lengths_.end() ? *length : 1);
    }
    return result;
}

Value Secrets::hidden(const Value& value, bool is_data) const {
    if (value.is_string()) return hidden(value.text());
    if (value.is_number()) return is_data && texts_.contains(value.text()) ? Value(mask) : value;
    Value result = value;
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) result.edit(i) = hidden(value[i], is_data);
    for (const auto& [key, member] : value.members()) {
        const std::string_view name = key.string();
        if (!is_data && member.size() == 0 && is_structure(name)) continue;
        if (!is_data && name == "children") continue;
        const bool holds_data = is_among(name, {"dataModel", "valueNumber"}) ||
                                (name == "value" && !value["component"].is_defined()) ||
                                (is_among(name, {"context", "args"}) && member.is_object());
        // Within a component, these hold bindings, which are structure again.
        const bool is_binding = member.size() == 1 && member["path"].is_string();
        result.set(key, is_binding ? member : hidden(member, is_data || holds_data));
    }
    return result;
}

/// Every text in it, whatever it says.
Value masked(const Value& value) {
    if (value.is_number() || !value.string().empty()) return mask;
    Value result = value;
    for (const auto& [key, member] : value.members()) result.set(key, masked(member));
    return result;
}

void Secrets::hide(Entry& entry) const {
    if (auto* envelope = std::get_if<Envelope>(&entry.what)) envelope->value = hidden(envelope->value, false);
    if (auto* sent = std::get_if<Sent>(&entry.what)) sent->envelope = hidden(sent->envelope, false);
    if (auto* snapshot = std::get_if<Snapshot>(&entry.what)) snapshot->state = hidden(snapshot->state, false);
    if (auto* write = std::get_if<Write>(&entry.what)) write->value = hidden(write->value, true);
    if (auto* prose = std::get_if<Prose>(&entry.what)) prose->text = hidden(prose->text);
    if (auto* gesture = std::get_if<Gesture>(&entry.what)) {
        gesture->value = is_obscured(*gesture) ? masked(gesture->value)
                                               : hidden(gesture->value, gesture->kind == Gesture::Kind::edit);
    }
    if (auto* broken = std::get_if<Broken>(&entry.what)) {
        broken->text = hidden(broken->text, true);
        broken->problem.message = hidden(broken->problem.message);
    }
    if (auto* step = std::get_if<Step>(&entry.what)) {
        for (const char* key : {"text", "value"}) step->value.set(key, hidden(step->value[key], true));
    }
}

}  // namespace

bool is_superseded(const std::vector<Entry>& entries, std::size_t index) {
    const auto* edit = entries[index].as<Gesture>();
    if (edit == nullptr || edit->kind >= Gesture::Kind::trigger) return false;
    for (std::size_t i = index + 1; i < entries.size(); ++i) {
        const auto* next = entries[i].as<Gesture>();
        if (next == nullptr || next->kind >= Gesture::Kind::trigger || next->surface != edit->surface ||
            next->component != edit->component || next->scope != edit->scope) {
            return false;
        }
        if (next->kind == edit->kind && next->name == edit->name) return true;
    }
    return false;
}

void mask_secrets(std::vector<Entry>& entries) {
    Secrets secrets;
    for (const Entry& entry : entries) secrets.find_fields(entry);
    if (!secrets.has_fields()) return;
    // What was only on its way to being typed is masked in its edit, and not sought elsewhere.
    std::vector<Entry> gestures;
    for (const Entry& entry : entries) {
        if (entry.as<Gesture>() != nullptr || entry.as<Sent>() != nullptr) gestures.push_back(entry);
    }
    for (std::size_t i = 0; i < gestures.size(); ++i) secrets.find_values(gestures[i], is_superseded(gestures, i));
    for (const Entry& entry : entries) secrets.find_values(entry, true);
    for (Entry& entry : entries) secrets.hide(entry);
}

}  // namespace ima2ui::inspector
