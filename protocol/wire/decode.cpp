// The adapter for v0.9 and later, and the choice between it and the one for v0.8.

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/object_reader.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/wire/data_model.hpp"
#include "protocol/wire/decode_v0_8.hpp"
#include "protocol/wire/message.hpp"

namespace ima2ui::detail {
namespace {

using Kind = Value::Kind;

Value read_components(const Value& components, std::optional<Dialect> dialect, ObjectReader& body) {
    if (components.is_array() && components.size() == 0) {
        body.report().violation(body.at("components"), "'components' is empty. Send at least one.");
    }
    if (!components.is_array() || (dialect && !is_v1(*dialect))) return components;
    Value plain = Value::array();
    for (const Value& component : components.items()) plain.push(without_wrappers(component));
    return plain;
}

void read_create_surface(ObjectReader& body, Message& message) {
    const bool is_v0_9 = message.dialect && !is_v1(*message.dialect);
    CreateSurface create;
    create.catalog_id =
        (is_v0_9 ? body.expected("catalogId", Kind::string) : body.optional("catalogId", Kind::string)).string();
    create.send_data_model = body.optional("sendDataModel", Kind::boolean).boolean();
    create.theme = body.optional("theme", Kind::object);
    create.metadata = body.optional("metadata", Kind::object);
    create.data_model = body.optional("dataModel", Kind::object);
    create.data_size = size_of(create.data_model);
    create.written = body.optional("components", Kind::array);
    create.components = read_components(create.written, message.dialect, body);
    check_metadata(create.metadata, body.at("metadata"), body.report());

    if (!message.dialect) {
        const bool looks_v1 = create.components.is_defined() || create.data_model.is_defined() ||
                              create.catalog_id.find("/v1_0/") != std::string::npos;
        message.dialect = looks_v1 ? Dialect::v1_0_candidate : Dialect::v0_9;
    }
    const auto check_dialect = [&](std::string_view key, const Value& value, bool belongs_to_v1) {
        if (!value.is_defined() || is_v1(*message.dialect) == belongs_to_v1) return;
        body.report().violation(body.at(key), "createSurface has no " + quote(key) + " in " +
                                                  std::string(name_of(*message.dialect)) +
                                                  "; it is used all the same.");
    };
    check_dialect("theme", create.theme, false);
    check_dialect("metadata", create.metadata, true);
    check_dialect("dataModel", create.data_model, true);
    check_dialect("components", create.components, true);
    message.body = std::move(create);
}

void read_update_components(ObjectReader& body, Message& message) {
    const Value& written = body.required("components", Kind::array);
    message.body = UpdateComponents{.components = read_components(written, message.dialect, body), .written = written};
}

void read_update_data_model(ObjectReader& body, Message& message) {
    const Value& path = body.optional("path", Kind::string);
    if (!has_valid_escapes(path.string()))
        body.report().violation(body.at("path"), invalid_escape_message(path.string()));
    if (!path.string().empty() && !path.string().starts_with('/')) {
        body.report().strict_error(Code::validation_failed, body.at("path"),
                                   "The path " + quote(path.string()) + " must start with '/'.");
    }
    const bool needs_value = message.dialect && is_v1(*message.dialect);
    const Value& value = needs_value ? body.expected("value") : body.optional("value");
    if (!value.is_defined()) {
        body.require_value_beside_others("'value'");
    } else if (!path.is_defined()) {
        body.require_path_beside_others();
    }
    message.body = UpdateDataModel{Pointer() / Pointer(path.string()), value, size_of(value)};
}

void read_delete_surface(ObjectReader& /*body*/, Message& message) { message.body = DeleteSurface{}; }

void read_call_renderer_function(ObjectReader& body, Message& message) {
    if (message.dialect != Dialect::v1_0_candidate || !body.report().is_strict()) {
        message.surface_id = body.optional("surfaceId", Kind::string).string();
    }
    std::string call_id(body.required("functionCallId", Kind::string).string());
    message.body = CallRendererFunction{std::move(call_id), body.required("callFunction", Kind::object)};
}

void read_agent_function_response(ObjectReader& body, Message& message) { message.body = read_function_response(body); }

struct MessageKind {
    std::string_view key;
    Dialect first_dialect;
    Dialect last_dialect;
    bool names_surface;
    void (*read)(ObjectReader& body, Message& message);
};

constexpr std::array<MessageKind, 9> message_kinds{{
    {"updateDataModel", Dialect::v0_9, Dialect::v1_0, true, read_update_data_model},
    {"updateComponents", Dialect::v0_9, Dialect::v1_0, true, read_update_components},
    {"createSurface", Dialect::v0_9, Dialect::v1_0, true, read_create_surface},
    {"deleteSurface", Dialect::v0_8, Dialect::v1_0, true, read_delete_surface},
    {"callRendererFunction", Dialect::v1_0_candidate, Dialect::v1_0, false, read_call_renderer_function},
    {"agentFunctionResponse", Dialect::v1_0_candidate, Dialect::v1_0, false, read_agent_function_response},
    {"beginRendering", Dialect::v0_8, Dialect::v0_8, true, v0_8::read_begin_rendering},
    {"surfaceUpdate", Dialect::v0_8, Dialect::v0_8, true, v0_8::read_surface_update},
    {"dataModelUpdate", Dialect::v0_8, Dialect::v0_8, true, v0_8::read_data_model_update},
}};

const MessageKind* find_kind(std::string_view key) {
    const auto kind = std::ranges::find(message_kinds, key, &MessageKind::key);
    return kind != message_kinds.end() ? &*kind : nullptr;
}

void report_missing_kind(const Value& envelope, Report& report) {
    std::string hint;
    for (const auto& [key, value] : envelope.members()) {
        if (is_outbound_kind(key.string()) && value.is_object()) {
            report.violation({}, quote(key.string()) + " is a message to the agent, not from it, and is skipped.");
            return;
        }
        NearName nearest(key.string());
        for (const MessageKind& kind : message_kinds) nearest.consider(kind.key);
        if (hint.empty() && !nearest.suggestion().empty())
            hint = " It has " + quote(key.string()) + "." + nearest.suggestion();
    }
    if (envelope["component"].is_defined()) hint = " Send a component inside the 'components' of updateComponents.";
    if (hint.empty()) hint = " It needs one of createSurface, updateComponents, updateDataModel and deleteSurface.";
    report.error(Code::validation_failed, {}, "This is " + describe(envelope) + " but no A2UI message." + hint);
}

const MessageKind* only_kind(const Value& envelope, Report& report) {
    const MessageKind* found = nullptr;
    for (const auto& [key, value] : envelope.members()) {
        const MessageKind* kind = find_kind(key.string());
        // Serialisers of tagged unions write null for the alternatives that are not set.
        if (kind == nullptr || value.is_null()) continue;
        if (found != nullptr) {
            report.error(Code::validation_failed, {},
                         "One message holds both " + quote(found->key) + " and " + quote(kind->key) +
                             ". Send them as two messages.");
            return nullptr;
        }
        found = kind;
    }
    if (found == nullptr) report_missing_kind(envelope, report);
    return found;
}

/// "0.9" and "V1.0.0" are understood, though no dialect spells its version so.
std::optional<Dialect> misspelt_dialect(const Value& version) {
    const std::string text = version.text();
    const std::string_view digits = std::string_view(text).substr(!text.empty() && to_lower(text[0]) == 'v' ? 1 : 0);
    if (digits.starts_with("0.8")) return Dialect::v0_8;
    if (digits.starts_with("0.9")) return Dialect::v0_9;
    if (digits.starts_with('1')) return Dialect::v1_0_candidate;
    return std::nullopt;
}

std::optional<Dialect> read_dialect(const Value& version, const MessageKind& kind, Report& report) {
    if (!version.is_defined()) {
        if (kind.last_dialect == Dialect::v0_8) return Dialect::v0_8;
        if (kind.first_dialect != Dialect::v0_8) {
            report.violation({}, R"('version' is missing. Add it beside )" + quote(kind.key) +
                                     R"(, for example "version": "v0.9".)");
        }
        return std::nullopt;
    }
    if (const auto dialect = dialect_named(version.string())) return dialect;
    report.violation({}, "'version' is " + abridged(version.json()) + R"(. Use "v0.9", "v0.9.1", "v1.0" or "1.0".)");
    return misspelt_dialect(version);
}

/// The specification's bound on nesting. Tolerant clients read down to `Limits::json_depth`.
constexpr std::size_t specified_json_depth = 50;

bool nests_deeper_than(const Value& value, std::size_t levels) {
    if (value.size() == 0) return false;
    if (levels == 0) return true;
    for (const Value& item : value.items()) {
        if (item.size() > 0 && nests_deeper_than(item, levels - 1)) return true;
    }
    for (const auto& [key, member] : value.members()) {
        if (member.size() > 0 && nests_deeper_than(member, levels - 1)) return true;
    }
    return false;
}

/// A brace in the wrong place leaves the value or the path outside the write, which would then delete or replace.
void check_misplaced_members(const Value& envelope, const MessageKind& kind, ObjectReader& body) {
    if (kind.read != read_update_data_model && kind.read != v0_8::read_data_model_update) return;
    const Value& contents = envelope[kind.key];
    const bool has_value = contents["value"].is_defined() || contents["contents"].is_defined();
    for (const std::string_view key : {"path", "value", "data", "dataModel", "contents"}) {
        if (envelope[key].is_nothing() || (key == "path" ? contents["path"].is_string() : has_value)) continue;
        body.fail({}, {Code::validation_failed, quote(key) + " stands outside " + quote(kind.key) +
                                                    ", so nothing is changed. Close its brace later."});
    }
}

bool read_envelope(const Value& envelope, Message& message, Report& report) {
    message.dialect = dialect_named(envelope["version"].string());
    const MessageKind* kind = only_kind(envelope, report);
    if (kind == nullptr) {
        for (const auto& [key, body] : envelope.members()) {
            if (body["surfaceId"].is_string()) message.surface_id = body["surfaceId"].string();
        }
        return false;
    }
    const Value& contents = envelope[kind->key];
    if (kind->names_surface) message.surface_id = contents["surfaceId"].string();
    message.dialect = read_dialect(envelope["version"], *kind, report);
    if (message.dialect && (*message.dialect < kind->first_dialect || *message.dialect > kind->last_dialect)) {
        report.error(Code::validation_failed, {},
                     quote(kind->key) + " is not a message of " + std::string(name_of(*message.dialect)) + ", but of " +
                         std::string(name_of(kind->first_dialect)) + ". Keep to one version.");
        return false;
    }
    for (const auto& [key, value] : envelope.members()) {
        if (key.string() == "version" || key.string() == kind->key) continue;
        report.violation({}, quote(key.string()) + " does not belong beside " + quote(kind->key) + " and is ignored.");
    }
    if (!contents.is_object()) {
        report.error(Code::validation_failed, {},
                     quote(kind->key) + " must be an object, not " + describe(contents) + ".");
        return false;
    }
    if (nests_deeper_than(envelope, specified_json_depth)) {
        report.violation(Code::recursion_limit_exceeded, {},
                         "This message nests more than 50 levels deep. Flatten it.");
    }
    const JsonPath top;
    ObjectReader body(contents, top, report);
    if (kind->names_surface) body.required("surfaceId", Kind::string);
    kind->read(body, message);
    check_misplaced_members(envelope, *kind, body);
    body.reject_others();
    return body.is_sound() && !(report.is_strict() && report.has_errors());
}

}  // namespace

FunctionResponse read_function_response(ObjectReader& body) {
    std::string call_id(body.required("functionCallId", Kind::string).string());
    const Value& error = body.optional("error", Kind::object);
    const Value& value = error.is_defined() ? body.optional("value") : body.expected("value");
    if (!error.is_defined()) return {std::move(call_id), value.is_defined() ? value : Value(nullptr)};

    if (value.is_defined()) body.report().violation(body.at("value"), "Send either 'value' or 'error', not both.");
    const JsonPath where = body.at("error");
    ObjectReader fields(error, where, body.report());
    Error failure{.agent_code = fields.expected("code", Kind::string).text()};
    failure.message = fields.expected("message", Kind::string).text();
    fields.reject_others();
    for (const Code code : {Code::invalid_function_call, Code::unknown_function, Code::timeout, Code::cancelled}) {
        if (name_of(code) == failure.agent_code) failure.code = code;
    }
    return {std::move(call_id), std::move(failure)};
}

Decoded decode(const Value& envelope, Strictness strictness, const Limits& limits) {
    Decoded decoded;
    Report report(strictness, limits);
    decoded.is_usable = read_envelope(envelope, decoded.message, report);
    decoded.diagnostics = report.take();
    return decoded;
}

bool is_inbound_kind(std::string_view key) { return find_kind(key) != nullptr; }

bool is_outbound_kind(std::string_view key) {
    return key == "action" || key == "userAction" || key == "error" || key == "callAgentFunction" ||
           key == "rendererFunctionResponse";
}

}  // namespace ima2ui::detail
