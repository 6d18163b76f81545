// AG-UI, as its A2UI middleware binds the two: surfaces come as snapshots of an activity, and an action starts a run.

#include <set>

#include "protocol/base/report.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/json_rpc.hpp"

namespace ima2ui::transport {
namespace {

class AgUi final : public Transport {
public:
    explicit AgUi(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

    std::optional<Failure> listen(Link& /*link*/) override { return std::nullopt; }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        // Errors do not start a run. They are sent with the next one.
        if (outgoing.is_complaint) {
            for (const Value& message : outgoing.messages.items()) {
                if (errors_.size() < link.limits().diagnostics) errors_.push(message);
            }
            return std::nullopt;
        }
        const Value earlier = history_;
        if (outgoing.messages.size() == 0)
            history_.push(Value::object({{"id", random_id()}, {"role", "user"}, {"content", outgoing.text}}));
        bool has_ended = false;
        auto failure = CurlRequest(endpoint_, {"Accept: text/event-stream"}, input_of(outgoing))
                           .perform_json(link, [&](const Value& event) {
                               has_ended = has_ended || event["type"] == "RUN_FINISHED" || event["type"] == "RUN_ERROR";
                               read_event(event, link);
                           });
        if (!failure && !has_ended) failure = {Failure::Kind::uncertain, "The run broke off before its end."};
        if (failure && failure->kind != Failure::Kind::uncertain) {
            history_ = earlier;
        } else {
            errors_ = Value::array();
        }
        return failure;
    }

private:
    Value input_of(const Outgoing& outgoing) const {
        Value props = outgoing.metadata;
        const Value& message = outgoing.messages[0];
        const Value& action = message[message["action"].is_defined() ? "action" : "userAction"];
        if (action.is_defined()) props.set("a2uiAction", Value::object({{"userAction", action}}));
        if (message.is_defined() && !action.is_defined()) props.set("a2uiMessages", outgoing.messages);
        Value context = Value::array();
        if (errors_.size() > 0)
            context.push(
                Value::object({{"description", "Errors that the A2UI renderer found"}, {"value", errors_.json()}}));
        return Value::object({{"threadId", thread_id_},
                              {"runId", random_id()},
                              {"state", state_},
                              {"messages", history_},
                              {"tools", Value::array()},
                              {"context", context},
                              {"forwardedProps", props}});
    }

    void read_event(const Value& event, Link& link) {
        const Value& type = event["type"];
        const bool is_surface = event["activityType"] == "a2ui-surface";
        if (type == "ACTIVITY_SNAPSHOT" && is_surface) {
            const Value& content = event["content"];
            for (const Value& message :
                 content[content["operations"].is_array() ? "operations" : "a2ui_operations"].items())
                read_operation(message, link);
        } else if ((type == "ACTIVITY_DELTA" && is_surface) || type == "STATE_DELTA") {
            if (!std::exchange(has_met_patch_, true))
                link.warn(type.text() + " and other patches are not applied; only snapshots are.");
        } else if (type == "TEXT_MESSAGE_CONTENT" || type == "TEXT_MESSAGE_CHUNK") {
            remember(event);
            link.receive(event["delta"].string());
        } else if (type == "TEXT_MESSAGE_END") {
            link.end_text();
        } else if (type == "MESSAGES_SNAPSHOT" && event["messages"].is_array()) {
            history_ = event["messages"];
        } else if (type == "STATE_SNAPSHOT") {
            state_ = event["snapshot"];
        } else if (type == "RUN_ERROR") {
            link.warn("The agent failed: " +
                      detail::abridged(without_secrets(event["message"].text(), endpoint_), 300));
        }
    }

    /// Each snapshot repeats all messages, from `createSurface` on.
    void read_operation(const Value& message, Link& link) {
        created_.erase(message["deleteSurface"]["surfaceId"].text());
        const Value& create = message["createSurface"];
        if (create.is_object() && !created_.insert(create["surfaceId"].text()).second) {
            if (!create["components"].is_defined() && !create["dataModel"].is_defined()) return;
            link.start_over();
        }
        link.receive_messages(message);
    }

    void remember(const Value& event) {
        const Value& last_id = history_[history_.size() - 1]["id"];
        if (history_[history_.size() - 1]["role"] != "assistant" ||
            (event["messageId"].is_string() && event["messageId"] != last_id)) {
            const Value id = event["messageId"].is_string() ? event["messageId"] : Value(random_id());
            history_.push(Value::object({{"id", id}, {"role", "assistant"}}));
        }
        Value& content = history_.edit(history_.size() - 1).edit("content");
        content = content.text() + event["delta"].text();
    }

    const Endpoint endpoint_;
    const std::string thread_id_ = random_id();
    Value history_ = Value::array();
    Value state_ = Value::object();
    Value errors_ = Value::array();
    std::set<std::string> created_;
    bool has_met_patch_ = false;
};

}  // namespace

std::unique_ptr<Transport> ag_ui(Endpoint endpoint) { return std::make_unique<AgUi>(std::move(endpoint)); }

}  // namespace ima2ui::transport
