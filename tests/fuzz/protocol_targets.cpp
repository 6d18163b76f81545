#include <ima2ui/basic_definition.hpp>
#include <ima2ui/convert.hpp>
#include <ima2ui/json.hpp>
#include <ima2ui/openui_definition.hpp>
#include <ima2ui/openui_lang.hpp>
#include <ima2ui/saved_state.hpp>

#include "catalog/basic/date_format.hpp"
#include "protocol/base/portable_regex.hpp"
#include "protocol/base/unicode.hpp"
#include "protocol/client/stream_source.hpp"
#include "protocol/compile/constraints.hpp"
#include "protocol/compile/format_string.hpp"
#include "protocol/framing/event_reader.hpp"
#include "protocol/framing/foreign/ag_ui_interrupts.hpp"
#include "tests/fuzz/script_player.hpp"
#include "tests/fuzz/script_writer.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

std::string items_in(const std::vector<std::string_view>& chunks, const Limits& limits) {
    std::string items;
    static const ClientOptions options{.catalogs = {basic_definition()}, .language = openui_lang(openui_definition())};
    detail::ReadOptions reading{.setup = detail::reply_setup_for(options), .hold_back = detail::HoldBack::nothing};
    reading.setup.limits = limits;
    detail::StreamReader reader(std::move(reading), [&](const detail::StreamItem& item) {
        items += "\nline " + std::to_string(item.line) + " " + std::to_string(static_cast<int>(item.standing)) + ": ";
        if (const auto* end = std::get_if<detail::ReplyEnd>(&item.what))
            items += "end " + std::to_string(static_cast<int>(*end));
        if (const auto* envelope = std::get_if<detail::Envelope>(&item.what)) items += envelope->value.json();
        if (const auto* step = std::get_if<detail::Step>(&item.what)) items += "step " + step->value.json();
        if (const auto* prose = std::get_if<detail::Prose>(&item.what)) items += "prose " + prose->text;
        if (const auto* problem = std::get_if<Diagnostic>(&item.what)) items += "problem " + problem->message;
    });
    for (const std::string_view chunk : chunks) reader.feed(chunk);
    reader.finish();
    return items;
}

/// A connection reads them in another mode than a saved stream's reader does.
std::string live_events_in(const std::vector<std::string_view>& chunks, const Limits& limits) {
    std::string events;
    detail::EventReader reader(detail::EventReader::Mode::live, limits.message_bytes,
                               [&](const detail::ServerEvent& event) {
                                   events += std::to_string(static_cast<int>(event.kind)) + " " +
                                             std::string(event.name) + ": " + std::string(event.text) + "\n";
                               });
    for (const std::string_view chunk : chunks) reader.feed(chunk);
    reader.finish();
    return events + reader.last_id + (reader.is_within_event() ? " cut" : " whole");
}

void expect_to_be_written_faithfully(const Value& value) {
    const Result<Value> again = parse_json(value.json());
    expect(again && *again == value, "JSON that is written reads the same");
}

void expect_valid(const Outbound& message) {
    const Result<Value> envelope = parse_json(message.json());
    expect(envelope || envelope.error().code != Code::invalid_json, "the agent is sent JSON");
    if (!envelope) return;
    for (const Diagnostic& problem : validate_outbound(*envelope)) {
        expect(problem.severity != Severity::error, "the agent is sent valid messages: " + problem.message);
    }
}

void apply_strictly(const std::vector<Value>& lines) {
    ClientOptions options = client_options();
    options.strict = true;
    Client client(options);
    for (const Value& line : lines) {
        if (!line.is_object() || line["messages"].is_defined()) continue;
        const State before = client.state();
        if (client.process(line).ok || client.state().revision == before.revision) continue;
        expect_same(save_state(before), save_state(client.state()), "a strict client rejects a message whole");
    }
}

}  // namespace

void protocols(std::string_view input) {
    std::string events;
    for (std::string_view rest = input; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        const Result<Value> event = parse_json(line);
        if (!event) continue;
        events += "data: " + event->json() + "\n\n";
        const Value& interrupts = (*event)["outcome"]["interrupts"];
        if (!interrupts.is_array() || interrupts.size() == 0) continue;
        expect(detail::resume_with_action(interrupts, *event).size() == interrupts.size(),
               "each interrupt is answered");
        expect(detail::resume_with_words(interrupts, rest).size() <= 1, "words answer one interrupt at most");
    }
    expect_same(items_in({events}, {}), items_in(chunks_of(events), {}), "cuts do not matter");
    ClientOptions options = client_options();
    options.on_message = expect_valid;
    Client(options).process(events);
}

void framing(std::string_view input) {
    for (const Limits& limits : {Limits(), Limits{.message_bytes = 100, .json_depth = 4}}) {
        expect_same(items_in({input}, limits), items_in(chunks_of(input), limits), "cuts do not matter");
        expect_same(live_events_in({input}, limits), live_events_in(chunks_of(input), limits),
                    "cuts do not change live events");
    }
}

/// A message on each line.
void messages(std::string_view input) {
    std::vector<Value> lines = json_lines(input);
    ClientOptions options = client_options();
    options.on_message = expect_valid;
    Client client(options);
    for (const Value& line : lines) {
        expect_to_be_written_faithfully(line);
        validate_inbound(line, options.catalogs);
        validate_outbound(line);
        client.process(line);
    }
    client.finish();
    client.update(0.0, 60);
    expect_to_survive_saving(client);
    apply_strictly(lines);
    const Dialect target = input.size() % 2 == 0 ? Dialect::v0_9 : Dialect::v1_0;
    convert(Value::array_from(lines), target, options.catalogs);
}

void format_string(std::string_view input) {
    const ClientOptions options = client_options();
    std::string escaped(input);
    for (std::size_t at = escaped.find("${"); at != std::string::npos; at = escaped.find("${", at + 2)) {
        escaped.insert(at, "\\");
    }
    const Result<Value> parts = detail::parse_format_string(escaped, options.limits);
    expect(parts && parts->size() <= 1 && (*parts)[0].string() == input, "an escaped format string is its text");

    static const Value data = *parse_json(
        R"({"n": -1234.5, "big": 1e300, "s": "é${/n}", "at": "2026-02-28T23:59:59.5+05:30", "list": [1, null, [{}]]})");
    const Value call = Value::object({{"@call", "formatString"}, {"args", Value::object({{"value", input}})}});
    const Value text = Value::object({{"id", "root"}, {"component", "Text"}, {"text", call}});
    Client client(options);
    client.process(Value::object({{"version", "1.0"},
                                  {"createSurface", Value::object({{"surfaceId", "s"},
                                                                   {"catalogId", options.catalogs[0].id()},
                                                                   {"components", Value::array({text})},
                                                                   {"dataModel", data}})}}));
    expect(resolved_text(client).find("root") != std::string::npos, "a bad format string costs only its value");
}

/// A date or a time, and on the next lines a pattern.
void date_pattern(std::string_view input) {
    const std::string_view written = take_line(input);
    detail::has_format(written, "date|time|date-time|uri");
    const std::optional<detail::DateTime> moment = detail::DateTime::parse(written);
    basic::format_date(moment.value_or(detail::DateTime()), input);
    if (!moment) return;
    const std::optional<detail::DateTime> again = detail::DateTime::parse(moment->text());
    expect(again && again->unix_time() == moment->unix_time(), "a moment that is written reads the same");
    expect(moment->weekday() >= 0 && moment->weekday() < 7, "a week has seven days");
}

/// A pattern, and on the next lines a text.
void regex(std::string_view input) {
    static const ClientOptions options = client_options();
    const std::string_view pattern = take_line(input);
    const Result<bool> matches = detail::match_regex(pattern, input, options);
    // An agent's pattern comes in JSON, so it is UTF-8.
    const bool is_portable =
        !detail::portability_fault(pattern) && detail::valid_utf8_length(pattern) == pattern.size();
    expect(!is_portable || matches || matches.error().code == Code::limit_exceeded, "a portable pattern can be used");
    if (!matches) return;
    const Result<bool> either = detail::match_regex("(?!)|" + std::string(pattern), input, options);
    expect(!either || *either == *matches, "an alternative that never matches changes nothing");
}

void catalog_schema(std::string_view input) {
    const Result<Value> document = parse_json(input);
    if (!document) return;
    std::vector<Diagnostic> warnings;
    const Result<CatalogDefinition> catalog = CatalogDefinition::from_schema(*document, {}, &warnings);
    if (!catalog) return;
    for (const Dialect dialect : {Dialect::v0_8, Dialect::v0_9, Dialect::v1_0}) catalog->schema(dialect).json();

    ClientOptions options = client_options();
    options.catalogs = {*catalog};
    Client client(options);
    ScriptWriter writer(1, *catalog, input.size() % 2 == 0 ? Dialect::v0_9 : Dialect::v1_0);
    for (const Value& message : writer.whole_surface()) client.process(message);
    resolved_text(client);
}

void saved_state(std::string_view input) {
    Client client(client_options());
    if (restore_state(client, input)) return expect(client.state().revision == 0, "a refused state changes nothing");
    expect_to_survive_saving(client);
    draw_and_poke(client);
}

}  // namespace ima2ui::fuzz
