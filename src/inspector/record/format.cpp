#include "src/inspector/record/format.hpp"

#include <array>
#include <cmath>

#include "protocol/base/json_writer.hpp"
#include "src/inspector/record/recorded_catalogs.hpp"

namespace ima2ui::inspector {
namespace {

constexpr std::string_view note_key = "ima2ui";
/// By Gesture::Kind: the kind of note, and the key of `Gesture::name` in it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> gesture_words{
    {{"edit", "property"}, {"view", "key"}, {"trigger", "action"}, {"result", "of"}}};

using detail::unless_empty;

struct Writer {
    Value operator()(const Envelope& envelope) const { return envelope.value; }
    Value operator()(const Step& step) const { return step.value; }
    Value operator()(const Prose& prose) const { return Value::object({{note_key, "prose"}, {"text", prose.text}}); }
    Value operator()(const Sent& sent) const { return Value::object({{note_key, "sent"}, {"message", sent.envelope}}); }
    Value operator()(const Snapshot& all) const { return Value::object({{note_key, "state"}, {"state", all.state}}); }
    Value operator()(const EndOfStream& /*unused*/) const { return Value::object({{note_key, "end"}}); }

    Value operator()(const Broken& broken) const {
        const Diagnostic& problem = broken.problem;
        return Value::object({{note_key, "broken"},
                              {"severity", name_of(problem.severity)},
                              {"code", name_of(problem.code)},
                              {"message", problem.message},
                              {"surface", unless_empty(problem.surface_id)},
                              {"path", unless_empty(problem.path)},
                              {"text", broken.text}});
    }

    Value operator()(const Write& write) const {
        return Value::object(
            {{note_key, "write"}, {"surface", write.surface}, {"path", write.path.text()}, {"value", write.value}});
    }

    Value operator()(const Gesture& gesture) const {
        const auto& [kind, name_key] = gesture_words[static_cast<std::size_t>(gesture.kind)];
        return Value::object({{note_key, kind},
                              {"surface", gesture.surface},
                              {"component", gesture.component},
                              {"scope", gesture.scope.size() > 0 ? Value(gesture.scope.text()) : Value()},
                              {name_key, gesture.name},
                              {"value", gesture.value},
                              {"secret", gesture.is_secret ? Value(true) : Value()}});
    }
};

template <typename Enum>
Enum named(const Value& name, Enum last) {
    for (int i = 0; i <= static_cast<int>(last); ++i) {
        if (name == name_of(static_cast<Enum>(i))) return static_cast<Enum>(i);
    }
    return Enum();
}

Happening read_note(const Value& note) {
    const std::string_view kind = note[note_key].string();
    const auto pointer = [&](std::string_view key) { return Pointer() / Pointer(note[key].string()); };
    if (kind == "prose") return Prose{note["text"].text()};
    if (kind == "sent") return Sent{note["message"]};
    if (kind == "state") return Snapshot{note["state"]};
    if (kind == "end") return EndOfStream{};
    if (kind == "write" && note["path"].is_string()) return Write{note["surface"], pointer("path"), note["value"]};
    if (kind == "broken") {
        return Broken{{named(note["severity"], Severity::info), named(note["code"], Code::connection_failed),
                       note["message"].text(), note["surface"].text(), note["path"].text()},
                      note["text"]};
    }
    for (std::size_t i = 0; i < gesture_words.size(); ++i) {
        const Value& name = note[gesture_words[i].second];
        if (kind != gesture_words[i].first || !(name.is_string() || (name.is_number() && kind == "trigger"))) continue;
        return Gesture{
            static_cast<Gesture::Kind>(i), note["surface"], note["component"], pointer("scope"), name, note["value"],
            note["secret"].boolean()};
    }
    return Broken{{.severity = Severity::warning,
                   .message = "This " + detail::quote(kind) + " note is unknown or lacks a part, and is skipped."},
                  note.json()};
}

/// A stream's reader takes any object with such a key for a message, however deep in a note it lies. It does not
/// look through an escape.
void disguise_message_keys(std::string& out, std::size_t from) {
    for (std::size_t end = out.find("\":", from); end != std::string::npos; end = out.find("\":", end + 2)) {
        const std::size_t start = out.rfind('"', end - 1) + 1;
        if (start < from + 2 || out[start - 2] == '\\') continue;
        if (!detail::is_inbound_kind(std::string_view(out).substr(start, end - start))) continue;
        constexpr std::string_view digits = "0123456789abcdef";
        const std::string escape = {'\\', 'u', '0', '0', digits[out[start] / 16], digits[out[start] % 16]};
        out.replace(start, 1, escape);
        end += escape.size() - 1;
    }
}

}  // namespace

Value written_form(const Happening& what) { return std::visit(Writer(), what); }

Value line_for(const Happening& what) {
    const auto* envelope = std::get_if<Envelope>(&what);
    if (envelope == nullptr) return written_form(what);
    bool is_message = false;
    for (const auto& member : envelope->value.members()) is_message |= detail::is_inbound_kind(member.key.string());
    if (is_message && !envelope->value[note_key].is_defined()) return envelope->value;
    return Value::object({{note_key, "stray"}, {"value", envelope->value}});
}

void append_line(std::string& out, const Value& value) {
    const std::size_t start = out.size();
    detail::append_json(out, value);
    if (value[note_key].is_string()) disguise_message_keys(out, start);
    out += '\n';
}

std::string RecordingWriter::header() {
    return Value::object({{note_key, "recording"}, {"version", recording_version}}).json() + "\n";
}

void RecordingWriter::write(std::string& out, const Entry& entry) {
    const double milliseconds = std::floor(entry.time * 1000 + 0.001);
    if (entry.time > 0 && std::exchange(milliseconds_, milliseconds) != milliseconds) {
        append_line(out, Value::object({{note_key, "time"}, {"at", milliseconds / 1000}}));
    }
    append_line(out, line_for(entry.what));
}

std::optional<Entry> EntryReader::read(detail::StreamItem item) {
    if (is_unreadable_) return std::nullopt;
    Entry entry{EndOfStream{}, item.line, item.bytes, time_, is_recording_};
    if (auto* envelope = std::get_if<Envelope>(&item.what)) {
        entry.what = std::move(*envelope);
        entry.text = std::move(item.text);
    }
    if (auto* prose = std::get_if<Prose>(&item.what)) entry.what = std::move(*prose);
    if (auto* problem = std::get_if<Diagnostic>(&item.what)) entry.what = Broken{std::move(*problem), item.text};
    const auto* step = std::get_if<Step>(&item.what);
    if (step == nullptr) return entry;

    const Value& note = step->value;
    const Value& kind = note[note_key];
    if (kind == "time") {
        constexpr double year_9999 = 2.5e11;
        if (const double at = note["at"].number(); at > 0 && at < year_9999) time_ = at;
        return std::nullopt;
    }
    if (kind == "recording") {
        is_recording_ = true;
        if (note["version"] == 1 || note["version"] == recording_version) return std::nullopt;
        is_unreadable_ = true;
        entry.what = Broken{{.message = "The recording is of version " + detail::abridged(note["version"].json()) +
                                        ", and this ImA2UI reads up to " + std::to_string(recording_version) + "."},
                            note.json()};
    } else if (kind == "catalogs") {
        const Result<std::vector<CatalogDefinition>> catalogs = catalogs_in(note, known_catalogs);
        for (std::size_t i = 0; catalogs && learn && i < catalogs->size(); ++i) learn((*catalogs)[i]);
        if (catalogs) return std::nullopt;
        entry.what = Broken{{.code = catalogs.error().code, .message = catalogs.error().message}, {}};
    } else if (kind == "stray") {
        entry.what = Envelope{note["value"]};
    } else {
        entry.what = kind.is_string() ? read_note(note) : *step;
    }
    return entry;
}

}  // namespace ima2ui::inspector
