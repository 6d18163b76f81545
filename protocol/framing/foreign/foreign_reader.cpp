#include "protocol/framing/foreign/foreign_reader.hpp"

#include "protocol/framing/reply_buffer.hpp"

namespace ima2ui::detail {
namespace {

bool is_a2a_request(const Value& value) {
    return value["jsonrpc"].is_defined() && value["params"]["message"]["parts"].is_array();
}

/// The content of an activity, saved without its event.
bool is_activity_content(const Value& value) {
    return value["a2ui_operations"].is_array() || value["operations"][0] == deferred_message_marker ||
           is_message(value["operations"][0]);
}

bool is_protocol_event(const Value& value) {
    return value.is_object() && (is_ag_ui_event_type(value["type"].string()) || is_activity_content(value) ||
                                 McpReader::takes(value) || is_a2a_request(value) || A2aEvent::in(value));
}

bool holds_protocol_event(const Value& value) {
    if (is_protocol_event(value)) return true;
    for (const Value& item : value.items()) {
        if (holds_protocol_event(item)) return true;
    }
    for (const auto& [key, member] : value.members()) {
        if (!names_reasoning(key.string()) && holds_protocol_event(member)) return true;
    }
    return false;
}

/// Puts the deferred messages back in the place of their markers, and takes them off the span.
Value with_messages(Value value, std::span<const JsonScanner::Deferred>& deferred) {
    if (deferred.empty()) return value;
    if (value == deferred_message_marker) return std::exchange(deferred, deferred.subspan(1))[0].value;
    const Value written = value;
    for (std::size_t i = 0; written.is_array() && i < written.size(); ++i)
        value.edit(i) = with_messages(written[i], deferred);
    for (const auto& [key, member] : written.members()) value.set(key, with_messages(member, deferred));
    return value;
}

}  // namespace

ForeignReader::ForeignReader(ItemCollector::Stream& stream, ForeignMemory& memory, ItemSink sink)
    : stream_(stream),
      memory_(memory),
      sink_(std::move(sink)),
      messages_(stream, ItemCollector::Text::document, sink_) {}

bool ForeignReader::takes(const JsonScanner::Piece& piece) {
    if (is_event_name(piece.value["type"].string())) return true;
    return !piece.held_pieces && !is_message(piece.value) && holds_protocol_event(piece.value);
}

void ForeignReader::read(const JsonScanner::Piece& piece) {
    line_ = piece.line;
    message_lines_.clear();
    for (const JsonScanner::Deferred& message : piece.deferred) {
        if (message.line != line_) message_lines_.emplace(std::hash<std::string>()(message.value.json()), message.line);
    }
    std::span<const JsonScanner::Deferred> deferred = piece.deferred;
    const Value value = with_messages(piece.value, deferred);
    const std::string_view type = value["type"].string();
    if (!is_event_name(type)) return read_value(value);
    if (piece.held_pieces) memory_.ag_ui.note_content();
    if (!piece.held_pieces || is_ag_ui_event_type(type) || !piece.deferred.empty()) memory_.ag_ui.read(value, *this);
}

void ForeignReader::read_value(const Value& value) {
    if (value.size() == 0 || is_a2a_request(value)) return;
    if (is_message(value)) return take_message(value);
    if (is_ag_ui_event_type(value["type"].string())) return memory_.ag_ui.read(value, *this);
    if (is_activity_content(value))
        return memory_.ag_ui.read(Value::object({{"type", "ACTIVITY_SNAPSHOT"}, {"content", value}}), *this);
    if (McpReader::takes(value)) return memory_.mcp.read(value, *this);
    if (const std::optional<A2aEvent> event = A2aEvent::in(value)) return memory_.a2a.read(*event, *this);
    for (const Value& item : value.items()) read_value(item);
    for (const auto& [key, member] : value.members()) {
        if (!names_reasoning(key.string())) read_value(member);
    }
}

void ForeignReader::read(const ForeignEnvelope& envelope, std::size_t line) {
    line_ = line;
    message_lines_.clear();
    for (const Value& words : envelope.speech) speak({}, words.string());
    for (const Value& document : envelope.documents) take_document(document.string());
    if (envelope.ends_speech) end_speech(ReplyEnd::complete);
}

void ForeignReader::finish(ReplyEnd end) {
    const bool is_whole = end == ReplyEnd::complete;
    memory_.mcp.finish(is_whole, *this);
    memory_.ag_ui.finish(is_whole, *this);
    memory_.a2a.finish(is_whole, *this);
    end_speech(end);
    stream_.created_anew.reset();
}

void ForeignReader::pass_on(StreamItem item) const {
    item.line = line_;
    if (auto* problem = std::get_if<Diagnostic>(&item.what)) problem->line = line_;
    sink_(std::move(item));
}

void ForeignReader::speak(const std::string& text_id, std::string_view words) {
    // An agent that never ends its texts must not make each message cost more.
    constexpr std::size_t most_open = 16;
    if (speech_.size() == most_open && !speech_.contains(text_id)) end_speech(ReplyEnd::complete);
    std::unique_ptr<ItemCollector>& speech = speech_[text_id];
    if (!speech) {
        speech = std::make_unique<ItemCollector>(stream_, ItemCollector::Text::speech,
                                                 [this](StreamItem item) { pass_on(std::move(item)); });
    }
    speech->feed(words);
}

void ForeignReader::flush_speech() {
    for (const auto& [id, speech] : speech_) speech->flush_text();
}

void ForeignReader::end_speech(const std::string& text_id) {
    if (const auto ended = speech_.extract(text_id)) ended.mapped()->finish(ReplyEnd::complete);
}

void ForeignReader::end_speech(ReplyEnd end) {
    for (const auto& [id, speech] : std::exchange(speech_, {})) speech->finish(end);
}

std::string_view ForeignReader::open_prose() const {
    return speech_.size() == 1 ? speech_.begin()->second->open_prose() : std::string_view();
}

void ForeignReader::take_document(std::string_view text) {
    flush_speech();
    ReplyBuffer buffer(HoldBack::everything, [this](StreamItem item) { pass_on(std::move(item)); });
    ItemCollector collector(stream_, ItemCollector::Text::document,
                            [&](StreamItem item) { buffer.take(std::move(item)); });
    collector.feed(text);
    collector.finish(ReplyEnd::complete);
}

void ForeignReader::take_message(const Value& message) {
    // The scanner has reported a broken one.
    if (!message.is_defined()) return;
    flush_speech();
    const std::string text = message.json();
    const auto own_line = message_lines_.find(std::hash<std::string>()(text));
    messages_.take_settled(message, own_line != message_lines_.end() ? own_line->second : line_, text.size());
}

void ForeignReader::report(Diagnostic problem) {
    flush_speech();
    pass_on({.what = std::move(problem)});
}

bool ForeignReader::is_first_of_kind(const std::string& kind) {
    return memory_.named.size() < stream_.setup.limits.diagnostics && memory_.named.insert(kind).second;
}

void ForeignReader::skip(const std::string& what) {
    if (is_first_of_kind(what)) tell_host(Severity::warning, what + " is not understood, and is skipped.");
}

std::optional<Dialect> ForeignReader::dialect_of(std::string_view surface_id) const {
    const std::optional<KnownSurfaces::Entry> known = stream_.surfaces.find(surface_id);
    return known ? std::optional(known->dialect) : std::nullopt;
}

}  // namespace ima2ui::detail
