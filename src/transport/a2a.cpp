// A2A over JSON-RPC, with the A2UI extension. Version 1.0 renamed the methods and dropped `kind`; both are spoken.

#include <algorithm>
#include <set>

#include "protocol/base/characters.hpp"
#include "protocol/framing/markup.hpp"
#include "protocol/wire/dialect_rules.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/json_rpc.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;

constexpr std::string_view extension_prefix = "https://a2ui.org/a2a-extension/a2ui/";

/// An agent that streams its text sends each piece as a message of its own, just as it does a report of progress.
bool is_piece_of_text(const Value& message) {
    const std::string_view text = message["parts"][0]["text"].string();
    if (text.empty()) return false;
    const bool is_word = detail::is_identifier(text) && detail::is_letter(text[0]) && !detail::is_upper(text[0]);
    return is_word || detail::is_space(text[0]) || text.back() == ' ' || detail::leaves_markup_open(text);
}

class A2a final : public Transport {
public:
    explicit A2a(Endpoint endpoint) : base_(std::move(endpoint)) {}

    bool takes_turns() const override { return true; }

    std::optional<Failure> listen(Link& link) override {
        Endpoint place = base_;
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
        const char* method = is_streaming_ ? "message/stream" : "message/send";
        if (is_v1_) method = is_streaming_ ? "SendStreamingMessage" : "SendMessage";
        std::vector<std::string> headers{is_streaming_ ? "Accept: text/event-stream" : "Accept: application/json",
                                         is_v1_ ? "A2A-Version: 1.0" : "A2A-Version: 0.3"};
        if (!extension_.empty()) headers.push_back((is_v1_ ? "A2A-Extensions: " : "X-A2A-Extensions: ") + extension_);
        const Value params = Value::object({{"tenant", tenant_},
                                            {"message", message_of(outgoing, link)},
                                            {"configuration", is_v1_ ? Value() : Value::object({{"blocking", true}})}});
        std::optional<Failure> refusal;
        progress_ = Progress::unanswered;
        is_streaming_text_ = false;
        const auto failure = CurlRequest(service_, headers, rpc_request(random_id(), method, params))
                                 .perform_json(link, [&](const Value& response) {
                                     if (!refusal) refusal = rpc_refusal(response, service_);
                                     read_result(response["result"], link);
                                 });
        // The agent may have forgotten the task, so the next turn must not refer to it.
        if (refusal) task_id_ = {};
        if (failure || refusal) return failure ? failure : refusal;
        if (progress_ == Progress::answered) return std::nullopt;
        return Failure{Kind::uncertain, progress_ == Progress::working ? "The answer broke off before the task's end."
                                                                       : "The agent gave no answer."};
    }

private:
    enum class Progress : std::uint8_t { unanswered, working, answered };

    /// The user's words and data go where the card says, so another origin needs the host's consent.
    std::optional<Failure> follow_card(const std::string& url, Link& link) {
        const std::string origin = origin_of(url);
        if (origin.empty()) return Failure{Kind::permanent, "The address on the agent's card is not a whole URL."};
        service_ = base_;
        service_.url = url;
        if (origin == origin_of(base_.url)) return std::nullopt;
        if (std::ranges::count(base_.allowed_origins, origin, origin_of) == 0) {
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

    Value message_of(const Outgoing& outgoing, const Link& link) const {
        Value parts = Value::array();
        if (outgoing.messages.size() == 0) parts.push(part_of("text", outgoing.text, {}));
        for (const Value& message : outgoing.messages.items()) {
            // The extension wants an array from v0.9 on, but the data of a part in A2A 0.3 must be an object.
            const bool is_v0_8 = !message["version"].is_defined();
            parts.push(part_of("data", is_v1_ && !is_v0_8 ? Value::array({message}) : message,
                               is_v0_8 ? "application/json+a2ui" : "application/a2ui+json"));
        }
        Value metadata = outgoing.metadata;
        const Value with_catalogs = takes_catalogs_ ? link.capabilities(dialect_, true) : Value();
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

    void read_result(const Value& result, Link& link) {
        // In A2A 1.0 the result has a single key, which names its kind.
        const Value& event = result.size() == 1 && result.is_object() ? (*result.members().begin()).value : result;
        if (!event["contextId"].string().empty()) context_id_ = event["contextId"];
        for (const Value& message : event["history"].items()) read_message(message, link);
        for (const Value& artifact : event["artifacts"].items()) {
            if (seen_.insert(artifact["artifactId"].text()).second) read_parts(artifact, link);
        }
        if (event["artifact"].is_object()) {
            seen_.insert(event["artifact"]["artifactId"].text());
            if (!event["append"].boolean()) link.end_text();
            read_parts(event["artifact"], link);
        }
        const Value& state = event["status"]["state"];
        const bool is_working = state == "submitted" || state == "TASK_STATE_SUBMITTED" || state == "working" ||
                                state == "TASK_STATE_WORKING";
        const Value& message = event["status"].is_object() ? event["status"]["message"] : event;
        is_streaming_text_ = is_streaming_text_ || (is_working && is_piece_of_text(message));
        if (is_streaming_text_ && is_working && is_from_agent(message)) {
            // The pieces may share one id.
            seen_.insert(message["messageId"].text());
            read_parts(message, link);
        } else {
            read_message(message, link);
        }

        if (progress_ == Progress::unanswered && event.is_object()) progress_ = Progress::answered;
        if (!state.is_defined()) return;
        progress_ = is_working && !event["final"].boolean() ? Progress::working : Progress::answered;
        const bool goes_on = state == "input-required" || state == "TASK_STATE_INPUT_REQUIRED";
        task_id_ = goes_on ? event[event["taskId"].is_defined() ? "taskId" : "id"] : Value();
        for (const char* trouble : {"failed", "TASK_STATE_FAILED", "rejected", "TASK_STATE_REJECTED", "auth-required",
                                    "TASK_STATE_AUTH_REQUIRED"}) {
            if (state == trouble) link.warn("The agent's task ended as " + state.text() + ".");
        }
    }

    static bool is_from_agent(const Value& message) {
        return message["role"] == "agent" || message["role"] == "ROLE_AGENT";
    }

    /// A task repeats its earlier messages.
    void read_message(const Value& message, Link& link) {
        if (!is_from_agent(message)) return;
        const std::string id = message["messageId"].text();
        if (!id.empty() && !seen_.insert(id).second) return;
        read_parts(message, link);
        link.end_text();
    }

    static void read_parts(const Value& holder, Link& link) {
        for (const Value& part : holder["parts"].items()) {
            if (detail::is_reasoning(part)) continue;
            const Value& data = part["data"];
            if (part["text"].is_string()) {
                link.receive(part["text"].string());
            } else if (is_a2ui_media_type(part["metadata"]["mimeType"]) || is_a2ui_media_type(part["mediaType"]) ||
                       detail::resembles_message(data.is_array() ? data[0] : data)) {
                link.receive_messages(data);
            } else {
                link.warn("A part that is neither text nor A2UI is skipped.");
            }
        }
    }

    const Endpoint base_;
    /// From the card.
    Endpoint service_;
    Value tenant_;
    std::string extension_;
    Dialect dialect_ = Dialect::v0_9;
    bool is_v1_ = false;
    bool is_streaming_ = false;
    bool takes_catalogs_ = false;
    /// Of the conversation.
    Value context_id_;
    Value task_id_;
    std::set<std::string> seen_;
    /// Of the turn.
    Progress progress_ = Progress::unanswered;
    bool is_streaming_text_ = false;
};

}  // namespace

std::unique_ptr<Transport> a2a(Endpoint endpoint) { return std::make_unique<A2a>(std::move(endpoint)); }

}  // namespace ima2ui::transport
