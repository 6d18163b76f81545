#include "src/inspector/record/witness.hpp"

#include <ima2ui/saved_state.hpp>

#include "protocol/json_reader.hpp"
#include "protocol/tree.hpp"

namespace ima2ui::inspector {
namespace {

/// The password fields of statements, written as JSON's are, for `mask_secrets` to find.
Value obscured_fields(detail::Core& core, const Surface& surface) {
    Value fields;
    const auto enter = [&](const detail::Element& element) {
        const detail::Component& component = *element.place.component;
        if (!is_password_field(core, surface, component, *element.place.scope)) return true;
        const auto place = detail::Evaluator(core, surface, component, *element.place.scope).target_of("value");
        const Value binding = Value::object({{"path", place ? Value(place->text()) : Value()}});
        fields.push(Value::object({{"id", component.id}, {"variant", "obscured"}, {"value", binding}}));
        return true;
    };
    if (surface.statements.is_defined()) detail::walk(core, surface, {.enter = enter});
    return fields;
}

}  // namespace

std::optional<Entry> snapshot_of(detail::Core& core, const State& state, double time) {
    if (state.surfaces.empty()) return std::nullopt;
    const std::string text = save_state(state);
    // As deep as `restore_state` reads.
    Result<Value> saved = detail::JsonReader(3 * Limits().json_depth + 16).read(text);
    if (!saved) return Entry{Broken{{.code = saved.error().code, .message = saved.error().message}, {}}};
    for (std::size_t i = 0; i < state.surfaces.size(); ++i)
        saved->edit("surfaces").edit(i).set("obscured", obscured_fields(core, state.surfaces[i]));
    return Entry{Snapshot{*saved}, 0, text.size(), time, true};
}

Witness::Witness(Client& client, std::function<void(Entry)> take)
    : core_(detail::Core::of(client)), take_(std::move(take)) {
    core_.taps.push_back(this);
}

Witness::~Witness() { std::erase(core_.taps, static_cast<Tap*>(this)); }

void Witness::tell(Happening what, std::size_t line) { take_({std::move(what), line, 0, core_.now(), true}); }

void Witness::on_arrival(const detail::Arrival& arrival) {
    if (const auto* prose = std::get_if<Prose>(&arrival.what)) return tell(*prose, arrival.line);
    if (const auto* problem = std::get_if<Diagnostic>(&arrival.what)) {
        return tell(Broken{*problem, arrival.source}, arrival.line);
    }
    if (std::holds_alternative<EndOfStream>(arrival.what)) return tell(EndOfStream{});
    tell(Envelope{arrival.source}, arrival.line);
}

void Witness::on_interaction(const Surface& surface, const detail::Interaction& interaction) {
    if (auto gesture = gesture_of(core_, surface, interaction)) tell(std::move(*gesture));
}

void Witness::on_write(const Surface& surface, const Pointer& path, const Value& value) {
    tell(Write{surface.id, path, value});
}

void Witness::on_result(const Surface& surface, const Value& statement, const Value& outcome) {
    tell(Gesture{Gesture::Kind::result, surface.id, statement, {}, "call", outcome});
}

void Witness::on_send(const Outbound& message) { tell(Sent{message.envelope()}); }

void Witness::on_words(std::string_view text) { tell(Sent{Value::object({{"text", text}})}); }

}  // namespace ima2ui::inspector
