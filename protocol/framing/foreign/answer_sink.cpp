#include "protocol/framing/foreign/answer_sink.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/base/report.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {
namespace {

void collect_payload(const Value& value, ToolPayload& payload, AnswerSink& sink) {
    if (is_message(value)) return payload.messages.push(value);
    if (const std::string_view text = trimmed(value.string()); !text.empty()) {
        const bool may_be_json = text.find("urfaceId") != npos || text.find("functionCallId") != npos;
        if (may_be_json && std::string_view("{[\"").find(text[0]) != npos) {
            if (const Result<Value> inner = sink.parse(text)) return collect_payload(*inner, payload, sink);
        }
        if (mentions_ui(text)) payload.documents.push_back(value);
    }
    if (is_reasoning(value)) return;
    for (const Value& item : value.items()) collect_payload(item, payload, sink);
    for (const auto& [key, member] : value.members()) {
        if (key == "a2ui_operations" && member.is_array()) {
            for (const Value& operation : member.items()) payload.messages.push(operation);
        } else if (!names_reasoning(key.string())) {
            collect_payload(member, payload, sink);
        }
    }
}

void collect_messages(const Value& value, Value& messages) {
    if (is_message(value)) return messages.push(value);
    for (const Value& item : value.items()) collect_messages(item, messages);
    for (const auto& member : value.members()) collect_messages(member.value, messages);
}

}  // namespace

void AnswerSink::tell_host(Severity severity, std::string message) {
    report({.severity = severity, .code = Code::connection_failed, .message = std::move(message)});
}

void AnswerSink::fail(const std::string& what, std::string_view cause) {
    cause = trimmed(cause);
    tell_host(Severity::error, what + (cause.empty() ? "." : ": " + abridged(cause, 400)));
}

void AnswerSink::speak_whole(std::string_view words) {
    speak("whole", words);
    end_speech("whole");
}

void AnswerSink::delete_surface(std::string_view surface_id) {
    const std::optional<Dialect> dialect = dialect_of(surface_id);
    if (!dialect) return;
    const Value body = Value::object({{"surfaceId", surface_id}});
    take_message(Value::object({{"version", name_of(*dialect)}, {"deleteSurface", body}}));
}

Result<Value> AnswerSink::parse(std::string_view text) {
    JsonReader reader(setup().limits.json_depth);
    Result<Value> value = reader.read(text);
    if (const auto& digits = reader.rounded_integer(); value && digits)
        report({Severity::warning, Code::data_error, rounded_integer_message(*digits)});
    return value;
}

ToolPayload ToolPayload::of(const Value& value, AnswerSink& sink) {
    ToolPayload payload;
    collect_payload(value, payload, sink);
    return payload;
}

ToolPayload ToolPayload::of_unquoted(const Value& value) {
    ToolPayload payload;
    collect_messages(value, payload.messages);
    return payload;
}

void ToolPayload::hand_to(AnswerSink& sink) const {
    for (const Value& message : messages.items()) sink.take_message(message);
    for (const Value& document : documents) sink.take_document(document.string());
}

}  // namespace ima2ui::detail
