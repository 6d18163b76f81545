#include "src/inspector/model/facts.hpp"

#include "protocol/wire/foreign_envelope.hpp"

#include "protocol/base/json_writer.hpp"
#include "protocol/base/number_format.hpp"
#include "protocol/definition/spelling.hpp"

namespace ima2ui::inspector {
namespace {

std::string list_of_ids(const Value& components) {
    constexpr std::size_t enough = 120;
    std::string text;
    for (const Value& component : components.items()) {
        if (text.size() > enough) break;
        text += (text.empty() ? "" : ", ") + detail::abridged(component["id"].text());
    }
    return text;
}

std::string describe_body(Topic topic, const Value& body) {
    const Value& call = body["callFunction"];
    switch (topic) {
        case Topic::data:
            return (body["path"].is_defined() ? detail::abridged(body["path"].text()) : "/") + " = " +
                   brief(body[body["contents"].is_defined() ? "contents" : "value"]);
        case Topic::call: return called_name(call) + " " + brief(call["args"]);
        case Topic::answer: return brief(body[body["error"].is_defined() ? "error" : "value"]);
        case Topic::action: return detail::abridged(body["name"].text()) + " " + brief(body["context"]);
        case Topic::error: return body["message"].text();
        default: return list_of_ids(body["components"]);
    }
}

Summary summarize_message(const Value& envelope) {
    const Body body = body_of(envelope);
    if (body.key.empty()) return {"Not a message", brief(envelope)};
    std::string detail = describe_body(topic_of(envelope), body.value);
    if (detail.empty() && body.value["catalogId"].is_string()) {
        // What tells catalogs apart is at the end of their addresses.
        const std::string_view id = body.value["catalogId"].string();
        const std::size_t folder = id.find("catalogs/");
        detail = envelope["version"].text() + " " + detail::abridged(id.substr(folder == id.npos ? 0 : folder + 9));
    }
    return {std::string(body.key), std::move(detail)};
}

struct Summarizer {
    Summary operator()(const Envelope& envelope) const { return summarize_message(envelope.value); }
    Summary operator()(const Sent& sent) const {
        if (sent.words().is_string()) return {"The user's words", detail::abridged(sent.words().string(), 200)};
        return summarize_message(sent.envelope);
    }
    Summary operator()(const Prose& prose) const { return {"Prose", detail::abridged(prose.text, 200)}; }
    Summary operator()(const Step& step) const {
        return {detail::is_for_tests(step.value) ? "For a test" : "Step", brief(step.value)};
    }
    Summary operator()(const EndOfStream& /*unused*/) const { return {"End of stream", ""}; }

    Summary operator()(const Broken& broken) const {
        if (broken.problem.code == Code::connection_failed) return {"Connection", broken.problem.message};
        // A connection refuses a message that is not its agent's to send.
        if (broken.problem.code == Code::integrity_error || broken.problem.code == Code::invalid_function_call)
            return {"Refused", broken.problem.message};
        if (!broken.text.is_string()) return {"Problem", broken.problem.message};
        return {"Broken line", detail::abridged(broken.text.string(), 200)};
    }

    Summary operator()(const Snapshot& snapshot) const {
        return {"Snapshot", counted(snapshot.state["surfaces"].size(), "surface") + " from before"};
    }

    Summary operator()(const Write& write) const {
        return {"Write", path_text(write.path) + " = " + brief(write.value)};
    }

    Summary operator()(const Gesture& gesture) const {
        const std::string target = detail::abridged(gesture.component.string()) +
                                   (gesture.scope.size() > 0 ? " in " + gesture.scope.text() : "");
        if (gesture.kind == Gesture::Kind::trigger) return {"Click", target};
        if (gesture.kind == Gesture::Kind::result) return {"Result", target + " = " + brief(gesture.value)};
        if (gesture.kind == Gesture::Kind::edit) return {"Edit", target + " = " + brief(gesture.value)};
        return {"View state", target + ": " + gesture.name.text() + " = " + brief(gesture.value)};
    }
};

}  // namespace

Topic topic_of(const Value& envelope) {
    const std::string_view key = body_of(envelope).key;
    if (key == "updateDataModel" || key == "dataModelUpdate") return Topic::data;
    if (key == "updateComponents" || key == "surfaceUpdate") return Topic::components;
    if (key == "createSurface" || key == "beginRendering") return Topic::create;
    if (key == "deleteSurface") return Topic::remove;
    if (key == "action" || key == "userAction") return Topic::action;
    if (key == "error") return Topic::error;
    if (key.starts_with("call")) return Topic::call;
    return key.ends_with("Response") ? Topic::answer : Topic::broken;
}

Topic topic_of(const Happening& what) {
    if (const auto* envelope = std::get_if<Envelope>(&what)) return topic_of(envelope->value);
    if (const auto* sent = std::get_if<Sent>(&what))
        return sent->words().is_string() ? Topic::user : topic_of(sent->envelope);
    if (std::holds_alternative<Prose>(what)) return Topic::prose;
    if (std::holds_alternative<Broken>(what)) return Topic::broken;
    if (std::holds_alternative<EndOfStream>(what)) return Topic::end;
    return std::holds_alternative<Write>(what) || std::holds_alternative<Snapshot>(what) ? Topic::host : Topic::user;
}

Value surface_of(const Happening& what) {
    if (const auto* envelope = std::get_if<Envelope>(&what)) return body_of(envelope->value).value["surfaceId"];
    if (const auto* sent = std::get_if<Sent>(&what)) return body_of(sent->envelope).value["surfaceId"];
    if (const auto* gesture = std::get_if<Gesture>(&what)) return gesture->surface;
    if (const auto* write = std::get_if<Write>(&what)) return write->surface;
    const auto* broken = std::get_if<Broken>(&what);
    return broken != nullptr ? Value(broken->problem.surface_id) : Value();
}

Value components_in(const Happening& what) {
    const auto* envelope = std::get_if<Envelope>(&what);
    return envelope != nullptr ? body_of(envelope->value).value["components"] : Value();
}

std::string called_name(const Value& call) { return detail::function_of(call).text(); }

Summary summarize(const Happening& what) { return std::visit(Summarizer(), what); }

std::string brief(const Value& value, std::size_t bytes) {
    if (!value.is_defined()) return "nothing";
    std::string text;
    detail::append_json(text, value.is_string() ? Value(detail::abridged(value.string(), bytes)) : value, bytes);
    return detail::abridged(text, bytes);
}

std::string path_text(const Pointer& path) { return path.size() == 0 ? "/" : path.text(); }

std::string grouped(std::size_t number) { return detail::format_decimal(std::to_string(number), {.decimals = 0}); }

std::string counted(std::size_t count, std::string_view noun) {
    return grouped(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace ima2ui::inspector
