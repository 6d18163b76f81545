#include "src/inspector/record/export.hpp"

#include "src/inspector/record/format.hpp"
#include "src/inspector/record/masking.hpp"

namespace ima2ui::inspector {
namespace {

using detail::Component;

/// The component that a step of that id would find, which is on the first surface that has one.
const Component* named_by_step(const State& state, const Gesture& gesture) {
    for (const Surface& surface : state.surfaces) {
        const Component* component = Component::find(surface.components, gesture.component.string());
        if (component != nullptr) return gesture.surface == surface.id ? component : nullptr;
    }
    return nullptr;
}

/// A step where one does the same, else the note.
Value step_for(const Gesture& gesture, const State& state) {
    const Component* component = named_by_step(state, gesture);
    const std::string_view type = component != nullptr ? component->type() : "";
    const Value scope = gesture.scope.size() > 0 ? Value(gesture.scope.text()) : Value();
    const auto step = [&](std::string_view verb, std::string_view key, const Value& value) {
        return Value::object({{verb, gesture.component}, {"scope", scope}, {key, value}});
    };
    if (gesture.kind == Gesture::Kind::trigger && type == "Button") return step("click", "tab", {});
    if (gesture.kind == Gesture::Kind::view && type == "Tabs" && gesture.name == "tab") {
        return step("click", "tab", gesture.value);
    }
    if (gesture.kind == Gesture::Kind::edit && !type.empty() && gesture.name == "value" && gesture.value.is_defined()) {
        return type == "TextField" && gesture.value.is_string() ? step("type", "text", gesture.value)
                                                                : step("set", "value", gesture.value);
    }
    return written_form(gesture);
}

/// A step that edits marks its field as touched by itself.
bool is_touch(const Entry& entry) {
    const auto* gesture = entry.as<Gesture>();
    return gesture != nullptr && gesture->kind == Gesture::Kind::view && gesture->name == "touched";
}

}  // namespace

std::string as_recording(std::vector<Entry> entries, const ClientOptions& options) {
    mask_secrets(entries, options);
    std::string out = RecordingWriter::header();
    RecordingWriter writer;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        // A line for each key stroke would give a password's length away.
        const auto* edit = entries[i].as<Gesture>();
        if (edit == nullptr || !edit->is_secret || !is_superseded(entries, i)) writer.write(out, entries[i]);
    }
    return out;
}

std::string as_test_stream(std::vector<Entry> entries, std::size_t count, const ClientOptions& options,
                           const std::function<State(std::size_t)>& state_before) {
    mask_secrets(entries, options);
    entries.resize(count);
    std::string out;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Entry& entry = entries[i];
        if (entry.as<Sent>() != nullptr || entry.as<Prose>() != nullptr || is_touch(entry)) continue;
        if (entry.as<EndOfStream>() != nullptr || is_superseded(entries, i)) continue;
        const auto* gesture = entry.as<Gesture>();
        const Value line = gesture != nullptr ? step_for(*gesture, state_before(i)) : line_for(entry.what);
        append_line(out, line);
    }
    return out;
}

}  // namespace ima2ui::inspector
