// AG-UI: each delivery starts a run, which gets the whole thread. What the run draws is AgUiReader's business.

#include <ima2ui/json.hpp>

#include "protocol/base/base64.hpp"
#include "protocol/base/json_patch.hpp"
#include "protocol/base/report.hpp"
#include "protocol/framing/foreign/ag_ui_interrupts.hpp"
#include "protocol/framing/foreign/ag_ui_reader.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "src/transport/ag_ui/history.hpp"
#include "src/transport/ag_ui/render_tool.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/json_rpc.hpp"

namespace ima2ui::transport {
namespace {

/// They go with this run only, and not into the history.
void add_pictures(Value& message, const TurnContext& context) {
    if (context.pictures.empty()) return;
    Value parts = Value::array({Value::object({{"type", "text"}, {"text", message["content"]}})});
    for (const TurnPicture& picture : context.pictures) {
        const Value source = Value::object(
            {{"type", "data"}, {"value", detail::base64_encoded(picture.bytes)}, {"mimeType", picture.media_type}});
        parts.push(Value::object({{"type", "image"}, {"source", source}}));
    }
    message.set("content", parts);
}

class AgUi final : public EndpointTransport {
public:
    using EndpointTransport::EndpointTransport;

    std::optional<Failure> listen(Link& /*link*/) override { return std::nullopt; }

    bool restore(const Value& memory, std::string_view /*surfaces*/) override {
        thread_id_ = memory["threadId"].is_string() ? memory["threadId"].text() : random_id();
        history_ = {};
        history_.follow(Value::object({{"type", "MESSAGES_SNAPSHOT"}, {"messages", memory["messages"]}}));
        state_ = memory["state"].is_defined() ? memory["state"] : Value::object();
        interrupts_ =
            memory["interrupts"].is_array() && memory["interrupts"].size() > 0 ? memory["interrupts"] : Value();
        has_middleware_ = memory["hasMiddleware"].boolean();
        was_refused_ = false;
        errors_ = Value::array();
        history_.answer_calls(interrupts_);
        restored_ = memory["messages"];
        return true;
    }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        // Errors do not start a run. They are sent with the next one.
        if (outgoing.is_complaint) {
            for (const Value& message : outgoing.messages.items()) {
                if (errors_.size() < link.limits().diagnostics) errors_.push(message);
            }
            return std::nullopt;
        }
        const Value resume = answer_in(outgoing);
        // The reader has forgotten the question's surface if there has been a hot reload since.
        if (interrupts_.is_defined() && restored_.is_defined()) {
            const Value removal = Value::object({{"surfaceId", detail::interrupt_surface_id(interrupts_)}});
            link.receive_messages(Value::object({{"version", "v0.9"}, {"deleteSurface", removal}}));
        }
        if (resume.is_defined()) return run({.metadata = outgoing.metadata}, resume, link);
        // An agent takes nothing new while it waits for an answer, and overlooks what comes with one.
        if (interrupts_.is_defined()) {
            if (auto failure = run({.metadata = outgoing.metadata}, detail::resume_cancelled(interrupts_), link))
                return failure;
        }
        return run(outgoing, {}, link);
    }

private:
    /// The `resume` that a delivery amounts to, if it answers the open interrupts.
    Value answer_in(const Outgoing& outgoing) const {
        if (!interrupts_.is_defined() || was_refused_) return {};
        if (outgoing.messages.size() == 0) return detail::resume_with_words(interrupts_, outgoing.text);
        const Value& action = action_in(outgoing.messages[0]);
        const bool is_answer = action["surfaceId"] == detail::interrupt_surface_id(interrupts_);
        return is_answer ? detail::resume_with_action(interrupts_, action) : Value();
    }

    std::optional<Failure> run(const Outgoing& outgoing, const Value& resume, Link& link) {
        // The agent's snapshots will repeat it, and it must not be drawn or said again.
        if (const Value shown = std::exchange(restored_, {}); shown.size() > 0)
            link.receive_event(
                Value::object({{"type", "MESSAGES_SNAPSHOT"}, {"messages", shown}, {detail::already_shown_key, true}})
                    .json());
        const AgUiHistory earlier = history_;
        CurlRequest request(endpoint(), {"Accept: text/event-stream"}, begin_run(outgoing, resume, link));
        Value ending;
        Value refusal;
        detail::RunInterrupts interrupts;
        std::optional<Failure> failure = request.perform_json(link, [&](const Value& event) {
            if (event["type"] == "RUN_FINISHED" || event["type"] == "RUN_ERROR") ending = event;
            if (!event["type"].is_string() && !event["error"].is_nothing()) refusal = event["error"];
            const bool is_readable = detail::is_event_name(event["type"].string()) || detail::is_message(event);
            if (!is_readable && !refusal.is_defined()) unknown_.name(event, link);
            if (!is_readable) return;
            interrupts.follow(event);
            follow(event, link);
            link.receive_event(event.json());
        });
        if (!failure && !ending.is_defined() && refusal.is_defined())
            failure = {Failure::Kind::uncertain,
                       detail::agent_failure((refusal.is_object() ? refusal["message"] : refusal).text(), 0).message};
        if (failure && failure->kind != Failure::Kind::uncertain) {
            history_ = earlier;
            return failure;
        }
        const bool is_finished = ending["type"] == "RUN_FINISHED";
        was_refused_ = !is_finished && resume[0]["status"] == "resolved";
        if (!was_refused_) interrupts_ = interrupts.list();
        errors_ = Value::array();
        for (const std::string& tool : history_.answer_calls(interrupts_)) {
            if (is_finished && ending["outcome"]["type"] != "cancelled")
                link.warn("The agent has left a call of " + detail::quote(tool) +
                          " to this client, which has no such tool.");
        }
        link.keep(Value::object({{"threadId", thread_id_},
                                 {"messages", history_.messages()},
                                 {"state", state_},
                                 {"interrupts", interrupts_},
                                 {"hasMiddleware", has_middleware_}}));
        if (!failure && !ending.is_defined()) failure = {Failure::Kind::uncertain, "The run broke off before its end."};
        return failure;
    }

    /// Adds the delivery to the history, and gives the run's input.
    Value begin_run(const Outgoing& outgoing, const Value& resume, const Link& link) {
        const Value& action = action_in(outgoing.messages[0]);
        Value props = outgoing.metadata;
        props.set("injectA2UITool", true);
        if (outgoing.messages.size() == 0 && !resume.is_defined()) history_.add_words(outgoing.text);
        if (outgoing.messages.size() > 0 && !action.is_defined()) props.set("a2uiMessages", outgoing.messages);
        Value messages = history_.messages();
        if (outgoing.messages.size() == 0 && !resume.is_defined())
            add_pictures(messages.edit(messages.size() - 1), outgoing.context);
        if (action.is_defined()) {
            props.set("a2uiAction", Value::object({{"userAction", action}}));
            history_.add_action(action);
            // The middleware adds the click to the history itself, and the agent must not see two.
            if (!has_middleware_) messages = history_.messages();
        }

        if (const CatalogDefinition* catalog = link.default_catalog(); catalog != nullptr && tools_.size() == 0) {
            tools_.push(render_tool(*catalog));
            context_ = render_tool_context(*catalog);
        }
        Value context = context_;
        if (!outgoing.context.text.empty())
            context.push(Value::object({{"description", "From the application"}, {"value", outgoing.context.text}}));
        if (errors_.size() > 0)
            context.push(
                Value::object({{"description", "Errors that the A2UI renderer found"}, {"value", errors_.json()}}));
        return Value::object({{"threadId", thread_id_},
                              {"runId", random_id()},
                              {"state", state_},
                              {"messages", messages},
                              {"tools", tools_},
                              {"context", context},
                              {"forwardedProps", props},
                              {"resume", resume}});
    }

    void follow(const Value& event, Link& link) {
        history_.follow(event);
        const Value& type = event["type"];
        has_middleware_ =
            has_middleware_ || (type == "ACTIVITY_SNAPSHOT" && event["activityType"] == detail::surface_activity_type);
        if (type == "REASONING_MESSAGE_CONTENT" || type == "REASONING_MESSAGE_CHUNK" ||
            type == "THINKING_TEXT_MESSAGE_CONTENT")
            link.receive_reasoning(event["delta"].text());
        if (const auto call = type == "TOOL_CALL_RESULT" ? history_.call_of(event["toolCallId"]) : std::nullopt;
            call && call->first != detail::render_tool_name && call->first != "generate_a2ui") {
            const Result<Value> arguments = parse_json(call->second);
            link.note_call(call->first, arguments ? *arguments : Value(), event["content"]);
        }
        if (type == "STATE_SNAPSHOT") state_ = event["snapshot"];
        if (type != "STATE_DELTA") return;
        const Result<Value> state = detail::patched(state_, event["delta"], link.limits());
        if (state) state_ = *state;
        if (!state) link.warn("A change to the agent's state is skipped. " + state.error().message);
    }

    std::string thread_id_ = random_id();
    /// The history from before a hot reload, until the reader has been told of it.
    Value restored_;
    AgUiHistory history_;
    UnknownEvents unknown_;
    Value state_ = Value::object();
    Value tools_ = Value::array();
    Value context_ = Value::array();
    Value errors_ = Value::array();
    /// Undefined unless the agent waits for an answer.
    Value interrupts_;
    /// It has failed on the answer, so the question is no longer shown, but may still be open.
    bool was_refused_ = false;
    /// Snapshots show that a runtime with the A2UI middleware stands before the agent.
    bool has_middleware_ = false;
};

}  // namespace

std::unique_ptr<Transport> ag_ui(Endpoint endpoint) { return std::make_unique<AgUi>(std::move(endpoint)); }

}  // namespace ima2ui::transport
