#include "src/inspector/record/export.hpp"

#include <algorithm>

#include "src/inspector/record/format.hpp"
#include "src/inspector/record/masking.hpp"
#include "src/inspector/record/recorded_catalogs.hpp"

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

/// It runs its action when an edit ends.
bool is_acting_field(const Component* component) {
    if (component == nullptr || component->definition == nullptr || !component->source["action"].is_defined())
        return false;
    const std::vector<Property>& properties = component->definition->properties;
    return std::ranges::count(properties, Type::checks, &Property::type) > 0 &&
           std::ranges::count(properties, "value", &Property::name) > 0;
}

std::string line_of_catalogs(std::span<const CatalogDefinition> catalogs, std::string_view text) {
    std::string line;
    if (const Value note = catalogs_note(catalogs, text); note.is_defined()) append_line(line, note);
    return line;
}

/// A step where one does the same, else the note. Undefined for what the step before has done already.
Value step_for(const Gesture& gesture, const State& state) {
    const Component* component = named_by_step(state, gesture);
    const std::string_view type = component != nullptr ? component->type() : "";
    const Value scope = gesture.scope.size() > 0 ? Value(gesture.scope.text()) : Value();
    const auto step = [&](std::string_view verb, std::string_view key, const Value& value) {
        return Value::object({{verb, gesture.component}, {"scope", scope}, {key, value}});
    };
    if (gesture.kind == Gesture::Kind::trigger && type == "Button") return step("click", "tab", {});
    if (gesture.kind == Gesture::Kind::trigger && is_acting_field(component)) return {};
    if (gesture.kind == Gesture::Kind::view && type == "Tabs" && gesture.name == "tab") {
        return step("click", "tab", gesture.value);
    }
    if (gesture.kind == Gesture::Kind::edit && !type.empty() && gesture.name == "value" && gesture.value.is_defined()) {
        return type == "TextField" && gesture.value.is_string() && !is_acting_field(component)
                   ? step("type", "text", gesture.value)
                   : step("set", "value", gesture.value);
    }
    return written_form(gesture);
}

}  // namespace

std::string as_recording(std::vector<Entry> entries, const ClientOptions& options) {
    mask_secrets(entries, options);
    std::string out;
    RecordingWriter writer;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        // A line for each key stroke would give a password's length away.
        const auto* edit = entries[i].as<Gesture>();
        if (edit == nullptr || !edit->is_secret || !is_superseded(entries, i)) writer.write(out, entries[i]);
    }
    // A surface that names no catalog has the first.
    const std::string named = options.catalogs.empty() ? "" : options.catalogs.front().id();
    return RecordingWriter::header() + line_of_catalogs(options.catalogs, named + out) + out;
}

std::string as_test_stream(std::vector<Entry> entries, const TestPlan& plan, const ClientOptions& options,
                           const std::function<State(std::size_t)>& state_before) {
    const std::size_t count = entries.size();
    for (const auto& [after, expectation] : plan.expectations) entries.push_back({Step{expectation}});
    mask_secrets(entries, options);
    const std::vector<Entry> expectations(entries.begin() + static_cast<std::ptrdiff_t>(count), entries.end());
    entries.resize(plan.entries.empty() ? 0 : plan.entries.back() + 1);

    std::string out;
    auto due = plan.expectations.begin();
    auto masked = expectations.begin();
    for (const std::size_t i : plan.entries) {
        for (; due != plan.expectations.end() && due->first < i; ++due) append_line(out, written_form(masked++->what));
        const Entry& entry = entries[i];
        const auto* sent = entry.as<Sent>();
        if (sent != nullptr && sent->words().is_string()) append_line(out, Value::object({{"say", sent->words()}}));
        // A step that edits marks its field as touched by itself.
        if (sent != nullptr || entry.as<Prose>() != nullptr || is_touch(entry)) continue;
        if (entry.as<EndOfStream>() != nullptr || is_superseded(entries, i)) continue;
        const auto* gesture = entry.as<Gesture>();
        const Value line = gesture != nullptr ? step_for(*gesture, state_before(i)) : line_for(entry.what);
        if (line.is_defined()) append_line(out, line);
    }
    for (; masked != expectations.end(); ++masked) append_line(out, written_form(masked->what));
    return line_of_catalogs(plan.catalogs, out) + out;
}

}  // namespace ima2ui::inspector
