#include "src/inspector/record/recording_observer.hpp"

#include <ima2ui/saved_state.hpp>

#include "protocol/base/json_reader.hpp"

namespace ima2ui::inspector {

Entry snapshot_entry(const State& state, double time) {
    const std::string text = save_state(state, ObscuredText::keep);
    // As deep as `restore_state` reads.
    const Result<Value> saved = detail::JsonReader(3 * Limits().json_depth + 16).read(text);
    if (!saved) return Entry{Broken{{.code = saved.error().code, .message = saved.error().message}, {}}};
    return Entry{Snapshot{*saved}, 0, text.size(), time, true};
}

std::optional<Entry> snapshot_of(const State& state, double time) {
    return state.surfaces.empty() ? std::nullopt : std::optional(snapshot_entry(state, time));
}

RecordingObserver::RecordingObserver(Client& client, std::function<void(Entry)> take)
    : client_(client), take_(std::move(take)) {
    client_.add_observer(*this);
}

RecordingObserver::~RecordingObserver() {
    on_end_of_text();
    client_.remove_observer(*this);
}

void RecordingObserver::tell(Happening what, std::size_t line) {
    on_end_of_text();
    take_({std::move(what), line, 0, client_.now(), true});
}

void RecordingObserver::on_arrival(const detail::Arrival& arrival) {
    if (const auto* prose = std::get_if<Prose>(&arrival.what)) {
        if (!prose->is_piece) return tell(*prose, arrival.line);
        pieces_ += prose->text;
        if (pieces_.size() > client_.options.limits.message_bytes / 2) on_end_of_text();
        return;
    }
    if (const auto* problem = std::get_if<Diagnostic>(&arrival.what)) {
        return tell(Broken{*problem, arrival.source}, arrival.line);
    }
    if (std::holds_alternative<EndOfStream>(arrival.what)) return tell(EndOfStream{});
    tell(Envelope{arrival.source}, arrival.line);
}

void RecordingObserver::on_interaction(const Surface& surface, const detail::Interaction& interaction) {
    if (auto gesture = gesture_of(client_.environment, surface, interaction)) tell(std::move(*gesture));
}

void RecordingObserver::on_write(const Surface& surface, const Pointer& path, const Value& value) {
    // Games write their values on every frame, which would bury all else. In a language, such a write pins a default.
    const Value& before = detail::read(surface.data_model, path);
    if (surface.language == nullptr && before == value && before.json() == value.json()) return;
    tell(Write{surface.id, path, value});
}

void RecordingObserver::on_result(const Surface& surface, const Value& statement, const Value& outcome) {
    tell(Gesture{Gesture::Kind::result, surface.id, statement, {}, "call", outcome});
}

void RecordingObserver::on_send(const Outbound& message) { tell(Sent{message.envelope()}); }

void RecordingObserver::on_undo() {
    on_end_of_text();
    // Even of no surfaces, since those of the draft must go.
    take_(snapshot_entry(client_.state, client_.now()));
}

void RecordingObserver::on_end_of_text() {
    if (!pieces_.empty()) take_({Prose{std::exchange(pieces_, {})}, 0, 0, client_.now(), true});
}

void RecordingObserver::on_words(std::string_view text) { tell(Sent{Value::object({{"text", text}})}); }

}  // namespace ima2ui::inspector
