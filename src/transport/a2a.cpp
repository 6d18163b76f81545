// A2A over JSON-RPC, with the A2UI extension. Version 1.0 renamed the methods and dropped `kind`; both are spoken.
// What an answer draws is A2aReader's business.

#include <algorithm>

#include "protocol/base/base64.hpp"
#include "protocol/framing/foreign/a2a_reader.hpp"
#include "protocol/wire/dialect_rules.hpp"
#include "src/transport/brief_link.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/json_rpc.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;

constexpr std::string_view extension_prefix = "https://a2ui.org/a2a-extension/a2ui/";

class A2a final : public EndpointTransport {
public:
    using EndpointTransport::EndpointTransport;

    bool takes_turns() const override { return true; }

    bool restore(const Value& memory, std::string_view /*surfaces*/) override {
        context_id_ = memory["contextId"];
        task_id_ = memory["taskId"];
        return true;
    }

    std::optional<Failure> listen(Link& link) override {
        Endpoint place = endpoint();
        const std::size_t query = std::min(place.url.find('?'), place.url.size());
        if (const std::string_view path = std::string_view(place.url).substr(0, query); !path.ends_with(".json"))
            place.url.insert(query,
                             path.ends_with('/') ? ".well-known/agent-card.json" : "/.well-known/agent-card.json");
        Value card;
        auto failure =
            CurlRequest(place, {"A2A-Version: 1.0"}).perform_json(link, [&](const Value& value) { card = value; });
        if (failure) failure->message = "Cannot get the agent's card. " + failure->message;
        return failure ? failure : read_card(card, link);
    }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        const Value waiting_task = task_id_;
        state_ = TaskState::none;
        has_answered_ = has_status_ = false;
        std::optional<Failure> failure = send_message(outgoing, link);
        if (is_too_large_ && std::exchange(takes_catalogs_, false)) {
            link.warn("The agent refuses a message with the catalogs' schemas as too large, and gets only their ids.");
            failure = send_message(outgoing, link);
        }
        const bool was_cut = !failure || failure->kind == Kind::uncertain;
        if (state_ == TaskState::working && task_id_.is_string() && was_cut) failure = follow_task(link);
        if (state_ == TaskState::working && task_id_.is_string() && link.is_stopped()) {
            BriefLink brief;
            call(is_v1_ ? "CancelTask" : "tasks/cancel", task_params(), Answer::whole, brief);
        }
        // A task that has ended takes no more messages, and the agent may have forgotten one that it refuses.
        if (state_ != TaskState::waiting)
            task_id_ = failure && failure->kind == Kind::temporary ? waiting_task : Value();
        link.keep(Value::object({{"contextId", context_id_}, {"taskId", task_id_}}));
        if (failure && has_answered_) failure->kind = Kind::uncertain;
        if (failure || (has_answered_ && state_ != TaskState::working)) return failure;
        return Failure{Kind::uncertain, has_answered_ ? broken_off : "The agent gave no answer."};
    }

private:
    using TaskState = detail::A2aEvent::State;
    enum class Answer : std::uint8_t { whole, streamed };

    static constexpr const char* broken_off = "The answer broke off before the task's end.";

    std::optional<Failure> call(const char* method, const Value& params, Answer answer, Link& link) {
        std::vector<std::string> headers{
            answer == Answer::streamed ? "Accept: text/event-stream" : "Accept: application/json",
            is_v1_ ? "A2A-Version: 1.0" : "A2A-Version: 0.3"};
        if (!extension_.empty()) headers.push_back((is_v1_ ? "A2A-Extensions: " : "X-A2A-Extensions: ") + extension_);
        CurlRequest request(service_, headers, rpc_request(random_id(), method, params));
        // Some servers hold the stream open while the task waits for the user.
        bool has_ended = false;
        request.is_done = [&] { return has_ended; };
        std::optional<Failure> refusal;
        const std::optional<Failure> failure = request.perform_json(link, [&](const Value& response) {
            if (!refusal) refusal = rpc_refusal(response);
            if (refusal) return;
            const std::optional<detail::A2aEvent> event = detail::A2aEvent::in(response);
            if (!event) return unknown_.name(response["result"].is_defined() ? response["result"] : response, link);
            follow(*event);
            has_ended = event->state == TaskState::waiting && !event->is_task();
            link.receive_event(response.json());
        });
        is_too_large_ = request.status() == 413;
        return failure ? failure : refusal;
    }

    void follow(const detail::A2aEvent& event) {
        has_answered_ = true;
        latest_ = event.body;
        if (!event.body["contextId"].string().empty()) context_id_ = event.body["contextId"];
        if (event.task_id.is_string() && !event.is_message()) task_id_ = event.task_id;
        has_status_ = has_status_ || event.state != TaskState::none;
        if (event.state != TaskState::none) state_ = event.state;
        // Of an agent that sends no status, only the chunks tell whether more is to come.
        if (!has_status_ && event.is_artifact_update())
            state_ = event.body["lastChunk"].boolean() ? TaskState::completed : TaskState::working;
    }

    std::optional<Failure> send_message(const Outgoing& outgoing, Link& link) {
        const char* method = is_streaming_ ? "message/stream" : "message/send";
        if (is_v1_) method = is_streaming_ ? "SendStreamingMessage" : "SendMessage";
        const Value params = Value::object({{"tenant", tenant_},
                                            {"message", message_of(outgoing, link)},
                                            {"configuration", is_v1_ ? Value() : Value::object({{"blocking", true}})}});
        return call(method, params, is_streaming_ ? Answer::streamed : Answer::whole, link);
    }

    Value task_params() const { return Value::object({{"tenant", tenant_}, {"id", task_id_}}); }

    /// Subscribes again to a task that is still working, or asks how it is where that is refused, as it is once the
    /// task has ended.
    std::optional<Failure> follow_task(Link& link) {
        constexpr int most_idle_attempts = 3;
        std::optional<Failure> failure;
        std::optional<BriefLink> patience(std::in_place, endpoint().stall_seconds, &link);
        for (int idle = 0; state_ == TaskState::working;) {
            // An agent that does not stream has no other way to answer, so it is asked for longer.
            if (idle >= most_idle_attempts && (is_streaming_ || failure)) break;
            if (!wait_unless_stopped(*patience, std::min(0.1 + 0.4 * idle, 2.0))) break;
            const Value before = latest_;
            if (is_streaming_)
                failure = call(is_v1_ ? "SubscribeToTask" : "tasks/resubscribe", task_params(), Answer::streamed, link);
            if (state_ == TaskState::working && !link.is_stopped())
                failure = call(is_v1_ ? "GetTask" : "tasks/get", task_params(), Answer::whole, link);
            idle = latest_ == before ? idle + 1 : 0;
            if (idle == 0) patience.emplace(endpoint().stall_seconds, &link);
        }
        if (state_ != TaskState::working) return std::nullopt;
        return Failure{Kind::uncertain, broken_off + (failure ? " " + failure->message : "")};
    }

    /// The user's words and data go where the card says, so another origin needs the host's consent.
    std::optional<Failure> follow_card(const std::string& url, Link& link) {
        const std::string origin = origin_of(url);
        if (origin.empty()) return Failure{Kind::permanent, "The address on the agent's card is not a whole URL."};
        service_ = endpoint();
        service_.url = url;
        if (origin == origin_of(endpoint().url)) return std::nullopt;
        if (std::ranges::count(endpoint().allowed_origins, origin, origin_of) == 0) {
            return Failure{Kind::permanent, "The agent's card leads to another origin, " + origin +
                                                ". To go there, name it in Endpoint::allowed_origins, which is "
                                                "--allow-origin on the command line."};
        }
        if (!std::exchange(service_.headers, {}).empty())
            link.warn("The agent's card leads to another origin, " + origin + ", which does not get the headers.");
        return std::nullopt;
    }

    std::optional<Failure> read_card(const Value& card, Link& link) {
        Value url =
            card["preferredTransport"].is_nothing() || card["preferredTransport"] == "JSONRPC" ? card["url"] : Value();
        for (const Value& other : card["additionalInterfaces"].items()) {
            if (!url.is_string() && other["transport"] == "JSONRPC") url = other["url"];
        }
        for (const Value& offered : card["supportedInterfaces"].items()) {
            if (is_v1_ || offered["protocolBinding"] != "JSONRPC") continue;
            url = offered["url"];
            is_v1_ = offered["protocolVersion"].string().starts_with('1');
            if (is_v1_ && !offered["tenant"].string().empty()) tenant_ = offered["tenant"];
        }
        if (!url.is_string()) return Failure{Kind::permanent, "The agent's card offers no JSON-RPC interface."};
        if (auto failure = follow_card(url.text(), link)) return failure;
        is_streaming_ = card["capabilities"]["streaming"].boolean();
        for (const Value& extension : card["capabilities"]["extensions"].items()) {
            const std::string_view uri = extension["uri"].string();
            const auto dialect =
                uri.starts_with(extension_prefix) ? dialect_named(uri.substr(extension_prefix.size())) : std::nullopt;
            if (!dialect || (!extension_.empty() && *dialect < dialect_)) continue;
            extension_ = uri;
            dialect_ = *dialect;
            takes_catalogs_ = extension["params"]["acceptsInlineCatalogs"].boolean();
            known_catalogs_ = extension["params"]["supportedCatalogIds"];
        }
        return std::nullopt;
    }

    Value part_of(std::string_view kind, const Value& content, const Value& media_type) const {
        const Value metadata = media_type.is_defined() ? Value::object({{"mimeType", media_type}}) : Value();
        return Value::object({{"kind", is_v1_ ? Value() : Value(kind)},
                              {kind, content},
                              {"mediaType", is_v1_ ? media_type : Value()},
                              {"metadata", metadata}});
    }

    /// A schema is tens of kilobytes, with each message and in the model's prompt.
    Value without_known_catalogs(Value value) const {
        const Value given = value;
        for (const auto& [key, member] : given.members()) {
            Value unknown;
            for (const Value& catalog : member.items()) {
                bool is_known = false;
                for (const Value& id : known_catalogs_.items()) is_known = is_known || id == catalog["catalogId"];
                if (!is_known) unknown.push(catalog);
            }
            value.set(key, key == "inlineCatalogs" ? unknown : without_known_catalogs(member));
        }
        return value;
    }

    Value message_of(const Outgoing& outgoing, const Link& link) const {
        Value parts = Value::array();
        if (outgoing.messages.size() == 0) parts.push(part_of("text", outgoing.text, {}));
        for (const Value& message : outgoing.messages.items()) {
            // The extension wants an array from v0.9 on, but the data of a part in A2A 0.3 must be an object.
            const bool is_v0_8 = !message["version"].is_defined();
            parts.push(part_of("data", is_v1_ && !is_v0_8 ? Value::array({message}) : message,
                               is_v0_8 ? "application/json+a2ui" : "application/a2ui+json"));
        }
        if (!outgoing.context.text.empty()) parts.push(part_of("text", outgoing.context.text, {}));
        for (const TurnPicture& picture : outgoing.context.pictures) {
            const std::string bytes = detail::base64_encoded(picture.bytes);
            parts.push(is_v1_
                           ? part_of("raw", bytes, picture.media_type)
                           : part_of("file", Value::object({{"bytes", bytes}, {"mimeType", picture.media_type}}), {}));
        }
        Value metadata = outgoing.metadata;
        const Value with_catalogs =
            takes_catalogs_ ? without_known_catalogs(link.capabilities(dialect_, true)) : Value();
        for (const auto& [key, value] : with_catalogs.members())
            metadata.edit(detail::rules_of(dialect_).capabilities_key).set(key, value);
        return Value::object({{"kind", is_v1_ ? Value() : Value("message")},
                              {"messageId", random_id()},
                              {"role", is_v1_ ? "ROLE_USER" : "user"},
                              {"contextId", context_id_},
                              {"taskId", task_id_},
                              {"parts", parts},
                              {"extensions", extension_.empty() ? Value() : Value::array({extension_})},
                              {"metadata", metadata}});
    }

    /// From the card.
    Endpoint service_;
    Value tenant_;
    std::string extension_;
    Dialect dialect_ = Dialect::v0_9;
    bool is_v1_ = false;
    bool is_streaming_ = false;
    bool takes_catalogs_ = false;
    Value known_catalogs_;
    /// Of the conversation.
    UnknownEvents unknown_;
    Value context_id_;
    Value task_id_;
    /// Of the turn.
    TaskState state_ = TaskState::none;
    Value latest_;
    bool has_answered_ = false;
    bool has_status_ = false;
    bool is_too_large_ = false;
};

}  // namespace

std::unique_ptr<Transport> a2a(Endpoint endpoint) { return std::make_unique<A2a>(std::move(endpoint)); }

}  // namespace ima2ui::transport
