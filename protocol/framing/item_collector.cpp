#include "protocol/framing/item_collector.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/framing/foreign/foreign_reader.hpp"

namespace ima2ui::detail {
namespace {

/// Prose is handed on in runs of at most this.
constexpr std::size_t longest_prose_run = std::size_t{1} << 16U;
/// More bare JSON than this, with no word between, is a program's output and no draft of a model's.
constexpr std::size_t longest_draft = std::size_t{1} << 16U;

}  // namespace

ItemCollector::ItemCollector(Stream& stream, Text text, ItemSink sink)
    : stream_(stream),
      text_(text),
      sink_(std::move(sink)),
      splitter_(stream.setup, *this, {stream.unit},
                text == Text::speech ? ReplySplitter::Source::reply : ReplySplitter::Source::stream) {}

void ItemCollector::begin_event(std::size_t line) {
    is_event_stream_ = true;
    splitter_.set_line(line);
}

void ItemCollector::take_settled(const Value& message, std::size_t line, std::size_t bytes) {
    standing_ = Standing::settled;
    hand_on_message(message, line, bytes);
}

void ItemCollector::finish(ReplyEnd end) {
    splitter_.finish();
    if (text_ == Text::stream) stream_.foreign->end_speech(end);
    flush_text();
    end_reply(end);
}

void ItemCollector::hand_on(StreamItem item) {
    item.standing = standing_;
    has_open_reply_ = has_open_reply_ || standing_ != Standing::settled;
    sink_(std::move(item));
}

void ItemCollector::hand_on_message(const Value& message, std::size_t line, std::size_t bytes, Value text) {
    if (text_ != Text::stream && !make_way_for(message, line)) return;
    hand_on({Envelope{message}, line, bytes, std::move(text)});
    note_surface(message);
}

bool ItemCollector::make_way_for(const Value& message, std::size_t line) {
    const Value& creation = message["createSurface"];
    if (!stream_.created_anew || !creation["surfaceId"].is_string()) return true;
    const Value& id = creation["surfaceId"];
    const Value earlier = std::exchange((*stream_.created_anew)[id.text()], creation);
    const std::optional<KnownSurfaces::Entry> known = stream_.surfaces.find(id.string());
    if (!known) return true;
    if (creation == earlier && !creation["components"].is_defined() && !creation["dataModel"].is_defined())
        return false;
    const Value removal = Value::object({{"surfaceId", id}});
    hand_on_message(Value::object({{"version", name_of(known->dialect)}, {"deleteSurface", removal}}), line);
    return true;
}

void ItemCollector::end_reply(ReplyEnd end) {
    if (std::exchange(has_open_reply_, false)) sink_({end, splitter_.line()});
    for (auto& [id, before] : std::exchange(surfaces_before_, {})) {
        if (end == ReplyEnd::retracted) stream_.surfaces.set(id, std::move(before));
    }
}

void ItemCollector::retract() {
    prose_.clear();
    follows_bare_json_ = false;
    end_reply(ReplyEnd::retracted);
}

void ItemCollector::note_surface(const Value& message) {
    for (const auto& [kind, body] : message.members()) {
        const bool creates = kind == "createSurface";
        const bool deletes = kind == "deleteSurface";
        const bool has_statements = (creates || kind == "updateComponents") && body["components"][0].is_string();
        if (!creates && !deletes && !has_statements) continue;
        const Value& id = body["surfaceId"];
        const std::optional<KnownSurfaces::Entry> before = stream_.surfaces.find(id.string());
        std::optional<KnownSurfaces::Entry> after = deletes ? std::nullopt : before;
        if (creates && !before && stream_.surfaces.size() < stream_.setup.limits.surfaces)
            after = {id, body["catalogId"], dialect_named(message["version"].string()).value_or(Dialect::v0_9)};
        if (after && has_statements) after->has_statements = true;
        if (before.has_value() == after.has_value() && (!before || before->has_statements == after->has_statements))
            continue;
        if (standing_ != Standing::settled) surfaces_before_.emplace(id.string(), before);
        stream_.surfaces.set(id, std::move(after));
    }
}

const Surface* ItemCollector::find(std::string_view surface_id) const {
    const std::optional<KnownSurfaces::Entry> known = stream_.surfaces.find(surface_id);
    if (!known) return nullptr;
    found_.id = surface_id;
    found_.catalog_id = known->catalog_id.string();
    found_.dialect = known->dialect;
    found_.statements = known->has_statements ? Value::object() : Value();
    return &found_;
}

void ItemCollector::text(std::string_view text, std::size_t line) {
    if (prose_.empty()) prose_line_ = std::max(prose_line_, line);
    while (prose_.size() + text.size() > longest_prose_run) {
        std::size_t count = longest_prose_run - std::min(longest_prose_run, prose_.size());
        // A character that has begun ends first.
        while (count < text.size() && prose_.size() + count < longest_prose_run + 3 &&
               is_continuation_byte(text[count]))
            ++count;
        prose_ += text.substr(0, count);
        text.remove_prefix(count);
        if (text.empty()) return;
        flush_text();
    }
    prose_ += text;
}

void ItemCollector::flush_text() {
    if (prose_.empty()) return;
    const std::string text = std::exchange(prose_, {});
    const std::size_t first_line = prose_line_;
    prose_line_ += count_line_breaks(text);
    if (!is_suspect() || has_had_prose_) {
        has_had_prose_ = true;
        bare_bytes_ = 0;
        standing_ = std::max(standing_, Standing::retractable);
        const std::string row = quote(trimmed(text.substr(0, text.find('\n'))));
        if (is_suspect())
            warn({.severity = Severity::warning,
                  .code = Code::invalid_json,
                  .message = row + " is not JSON, and is taken as prose.",
                  .line = first_line});
        return hand_on({Prose{text}, first_line, text.size()});
    }
    std::size_t line = first_line;
    for (std::string_view rest = text; !rest.empty(); ++line) {
        const std::string_view row = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), row.size() + 1));
        if (trimmed(row).empty()) continue;
        const std::string problem = quote(row) + " is not a JSON message, and is skipped.";
        hand_on({Diagnostic{.code = Code::invalid_json, .message = problem, .line = line}, line, row.size(), row});
    }
}

void ItemCollector::begin_reply_part() {
    follows_bare_json_ = false;
    bare_bytes_ = 0;
    standing_ = Standing::in_reply;
    flush_text();
}

void ItemCollector::begin_json(Marking marking, std::size_t bytes, std::size_t line) {
    if (marking >= Marking::fence || text_ == Text::speech) return begin_reply_part();
    flush_text();
    // A sentence may go on after the JSON that it holds.
    follows_bare_json_ = !has_had_prose_ || line != prose_line_;
    bare_bytes_ += bytes;
    standing_ = marking == Marking::after_prose && !stream_.is_endless ? Standing::in_reply : Standing::retractable;
    if (bare_bytes_ <= longest_draft) return;
    end_reply(ReplyEnd::complete);
    standing_ = Standing::settled;
}

Problems ItemCollector::offer(std::span<const Value> messages, std::size_t line) {
    begin_reply_part();
    for (const Value& message : messages) hand_on_message(message, line, message.json().size());
    return {};
}

void ItemCollector::reject(RejectionCause /*cause*/, Problems problems) {
    begin_reply_part();
    for (Diagnostic& problem : problems) warn(std::move(problem));
}

void ItemCollector::warn(Diagnostic warning) {
    const std::size_t line = warning.line;
    hand_on({std::move(warning), line});
}

void ItemCollector::take_broken_json(JsonScanner::Fault fault, Marking marking) {
    const std::size_t line = fault.diagnostic.line;
    begin_json(marking, fault.text.size(), line);
    hand_on({std::move(fault.diagnostic), line, fault.text.size(), fault.text});
}

bool ItemCollector::take_json(const JsonScanner::Piece& piece, JsonPlace place) {
    using Role = JsonScanner::Piece::Role;
    if (piece.is_in_reasoning) return true;
    if (piece.role == Role::message) {
        if (text_ == Text::stream) stream_.foreign->flush_speech();
        begin_json(place.marking, piece.text.size(), piece.line);
        const bool has_lines = text_ == Text::stream && piece.text.find('\n') != npos;
        hand_on_message(piece.value, piece.line, piece.text.size(), has_lines ? Value(piece.text) : Value());
        return true;
    }
    const bool is_part = is_event_stream_ || piece.list_key == "parts";
    const bool stands_alone = text_ == Text::stream && piece.role == Role::whole && !piece.held_pieces && !is_part &&
                              place.marking < Marking::fence && piece.begins_line;
    // Any JSON may be quoted in a reply, and much of it has a "type", a "kind" or "choices".
    const bool is_quoted = place.may_be_prose && (text_ == Text::speech || place.marking == Marking::fence ||
                                                  (!is_part && !piece.begins_line));
    const bool is_other = (is_part && piece.value["type"] == "text") ||
                          (is_quoted && (text_ == Text::speech ||
                                         (piece.value["type"].is_defined() && !piece.value["text"].is_defined())));
    if (!is_other && (is_step(piece.value) || (stands_alone && resembles_step(piece.value)))) {
        // A tester's step answers a reply that is whole.
        if (text_ == Text::stream) stream_.foreign->end_speech(ReplyEnd::complete);
        flush_text();
        end_reply(ReplyEnd::complete);
        follows_bare_json_ = place.marking < Marking::fence;
        sink_({Step{piece.value}, piece.line, piece.text.size()});
        return true;
    }
    const bool is_event =
        text_ == Text::stream && (!is_quoted || !piece.deferred.empty()) && ForeignReader::takes(piece);
    const ForeignEnvelope foreign = is_event ? ForeignEnvelope{.is_known = true} : examine(piece.value);
    const bool is_known = foreign.is_known && (!is_quoted || (text_ == Text::stream && !foreign.speech.empty()));
    const bool is_meant = is_known || !piece.deferred.empty() || !foreign.documents.empty() ||
                          resembles_message(piece.value) ||
                          (!foreign.speech.empty() && (is_part || !place.may_be_prose));
    if (!is_meant && place.may_be_prose) return false;
    // Another protocol's events are written by a program, so nothing around them is a draft.
    if (text_ == Text::stream && place.marking < Marking::fence && is_meant && !resembles_message(piece.value)) {
        flush_text();
        bare_bytes_ = longest_draft + 1;
    }
    begin_json(place.marking, piece.text.size(), piece.line);
    if (is_event) {
        stream_.foreign->read(piece);
    } else {
        take_foreign(piece, foreign);
    }
    return true;
}

void ItemCollector::take_foreign(const JsonScanner::Piece& piece, const ForeignEnvelope& foreign) {
    for (const JsonScanner::Deferred& message : piece.deferred) {
        if (message.value.is_defined()) hand_on_message(message.value, message.line, message.bytes);
    }
    if (!foreign.failure.empty()) warn(agent_failure(foreign.failure, piece.line));
    for (const Value& stray : foreign.strays) hand_on({Envelope{stray}, piece.line});
    if (text_ == Text::stream) stream_.foreign->read(foreign, piece.line);
    const bool has_text = text_ == Text::stream && !(foreign.speech.empty() && foreign.documents.empty());
    if (has_text || piece.held_pieces || !piece.deferred.empty() || foreign.is_known ||
        (piece.value.is_array() && piece.value.size() == 0))
        return;
    const bool is_aside = is_event_stream_ || has_had_prose_ || piece.list_key == "parts" || piece.list_key == "events";
    if (!is_aside || resembles_message(piece.value))
        return hand_on({Envelope{piece.value}, piece.line, piece.text.size()});
    // A server may send thousands of events of one kind.
    const std::string kind = piece.value["type"].text() + piece.value.keys().json();
    if (!is_event_stream_ || stream_.foreign->is_first_of_kind(kind)) warn(holds_no_message(piece.value, piece.line));
}

}  // namespace ima2ui::detail
