// The client's side of a connection, which keeps each agent to its own surfaces and calls.

#include <chrono>

#include "protocol/client/observer.hpp"
#include "protocol/client/topology.hpp"
#include "src/transport/channel.hpp"

namespace ima2ui::transport {
namespace {

/// An agent that has not spoken yet may be of any dialect.
Value capabilities_in_all_dialects(const Client& client) {
    Value metadata;
    for (const Dialect dialect : {Dialect::v0_8, Dialect::v0_9_1, Dialect::v1_0_candidate, Dialect::v1_0}) {
        Value& known = metadata.edit(detail::is_v1(dialect) ? "a2uiRendererCapabilities" : "a2uiClientCapabilities");
        const Value capabilities = client.capabilities(dialect);
        for (const auto& [key, value] : capabilities.members()) known.set(key, value);
    }
    return metadata;
}

}  // namespace

class Connection::Conversation {
public:
    Conversation(Client& client, std::unique_ptr<Transport> transport, ConnectionOptions options)
        : core(detail::Core::of(client)),
          channel(core, std::move(transport), std::move(options)),
          capabilities_(capabilities_in_all_dialects(client)),
          call_prefix_(std::to_string(core.next_connection++) + "\x1F"),
          listening_(client.listen([this](const Outbound& message) { hear(message); })) {}

    detail::Core& core;
    Channel channel;
    detail::DeferredFree deferred_free;
    detail::OpenReply reply;

    void operator()(const Notice& notice) {
        tell({.severity = notice.severity, .code = Code::connection_failed, .message = notice.message});
    }

    void operator()(FreshStart /*unused*/) {
        for (auto& [id, owned] : surfaces_) owned.is_replaceable = true;
    }

    void operator()(detail::Arrival arrival) {
        // What was due before is not this agent's doing.
        if (core.has_due()) core.flush();
        if (is_for_open_reply(arrival)) return;
        is_applying_ = true;
        deferred_free.hold(core.state, arrival);
        if (auto* decoded = std::get_if<detail::Decoded>(&arrival.what)) {
            apply(std::move(*decoded), arrival.line, arrival.source);
        } else if (auto* problem = std::get_if<Diagnostic>(&arrival.what)) {
            if (is_foreign(problem->surface_id)) problem->surface_id.clear();
            detail::apply(core, std::move(arrival));
        } else if (std::holds_alternative<detail::EndOfStream>(arrival.what)) {
            tell_observers(arrival);
            for (Surface& surface : core.state.surfaces) {
                if (owns(surface)) detail::check_complete(core, surface);
            }
        } else {
            detail::apply(core, std::move(arrival));
        }
        if (core.has_due()) core.flush();
        is_applying_ = false;
    }

    std::optional<Incoming> take() {
        if (std::optional<detail::Arrival> call = reply.take_released()) return std::move(*call);
        return channel.take();
    }

    /// To go beside `message`, or beside the user's words.
    Value metadata(const Outbound* message = nullptr) const {
        Value result = capabilities_;
        for (const Surface& surface : core.state.surfaces) {
            if (!surface.send_data_model || !owns(surface)) continue;
            Value& models =
                result.edit(detail::is_v1(surface.dialect) ? "a2uiRendererDataModel" : "a2uiClientDataModel");
            models.set("version", name_of(surface.dialect));
            models.edit("surfaces").set(surface.id, core.data_to_send(surface, message));
        }
        return result;
    }

private:
    struct Owned {
        std::uint64_t created = 0;
        bool is_replaceable = false;
    };

    bool owns(const Surface& surface) const {
        const auto owned = surfaces_.find(surface.id);
        return owned != surfaces_.end() && owned->second.created == surface.created;
    }

    bool is_foreign(std::string_view surface_id) const {
        const Surface* surface = core.state.find(surface_id);
        return surface != nullptr && !owns(*surface);
    }

    bool is_for_open_reply(detail::Arrival& arrival) {
        const auto* decoded = std::get_if<detail::Decoded>(&arrival.what);
        if (decoded != nullptr && is_foreign(decoded->message.surface_id)) return false;
        if (const auto* end = std::get_if<detail::ReplyEnd>(&arrival.what);
            end && *end == detail::ReplyEnd::retracted) {
            for (const auto& [id, before] : reply.before()) {
                surfaces_.erase(id);
                if (before) surfaces_[id] = {before->created};
            }
        }
        return reply.intercept(core, arrival, deferred_free);
    }

    /// For what takes effect here without going through `detail::apply` whole.
    void tell_observers(const detail::Arrival& arrival) const {
        for (detail::ClientObserver* observer : core.observers) observer->on_arrival(arrival);
    }

    /// To the host, and to its inspector with the message that was not applied.
    void tell(const Diagnostic& problem, const Value& envelope = {}) const {
        tell_observers({problem, problem.line, 0, envelope.is_defined() ? Value(envelope.json()) : Value()});
        core.tell_host(problem);
    }

    void apply(detail::Decoded decoded, std::size_t line, const Value& envelope) {
        detail::Message& message = decoded.message;
        const std::string id = message.surface_id;
        if (is_foreign(id)) return refuse(message, line, envelope);
        if (auto* request = std::get_if<detail::CallRendererFunction>(&message.body);
            request && !request->call_id.empty()) {
            // Two agents may choose one id, and the answer may come much later.
            request->call_id.insert(0, call_prefix_);
        }
        if (const auto* response = std::get_if<FunctionResponse>(&message.body);
            response != nullptr && decoded.is_usable && asked_.erase(response->call_id) == 0) {
            return tell({Severity::warning, Code::invalid_function_call,
                         "This agent has no call " + detail::quote(response->call_id) + " to answer."},
                        envelope);
        }
        const Surface* before = core.find(id);
        if (before != nullptr && decoded.is_usable && message.dialect != Dialect::v0_8 &&
            surfaces_[id].is_replaceable && std::holds_alternative<detail::CreateSurface>(message.body)) {
            const Value removal = Value::object({{"surfaceId", id}});
            tell_observers({detail::Decoded(), line, 0,
                            Value::object({{"version", envelope["version"]}, {"deleteSurface", removal}})});
            core.remove(*before);
        }
        if (message.dialect) dialect_ = *message.dialect;
        detail::apply(core, {std::move(decoded), line, 0, envelope});
        const Surface* after = core.find(id);
        if (after == nullptr) surfaces_.erase(id);
        if (after == nullptr || owns(*after)) return;
        surfaces_[id] = {after->created};
        if (after->send_data_model && !channel.sends_metadata()) {
            tell({.code = Code::connection_failed,
                  .message = "The surface " + detail::quote(id) +
                             " has 'sendDataModel', but its data is not sent: a bare envelope has no place for it. "
                             "Connect with Framing::with_metadata, which is --with-metadata on the command line.",
                  .surface_id = id,
                  .path = "/sendDataModel",
                  .line = line});
        }
    }

    void refuse(const detail::Message& message, std::size_t line, const Value& envelope) {
        const Diagnostic problem{
            .code = Code::integrity_error,
            .message = "The surface " + detail::quote(message.surface_id) + " is not this agent's. Choose another id.",
            .surface_id = message.surface_id,
            .path = "/surfaceId",
            .line = line};
        tell(problem, envelope);
        Outbound answer{message.dialect.value_or(dialect_), message.surface_id, problem};
        if (const auto* request = std::get_if<detail::CallRendererFunction>(&message.body))
            answer.body = FunctionResponse{request->call_id, Error{Code::invalid_function_call, problem.message}};
        forward(answer);
    }

    void hear(Outbound message) {
        if (auto* response = std::get_if<FunctionResponse>(&message.body)) {
            if (!response->call_id.starts_with(call_prefix_)) return;
            response->call_id.erase(0, call_prefix_.size());
            return forward(message);
        }
        // An error about no live surface is for whoever has just caused it.
        const Surface* surface = core.state.find(message.surface_id);
        const bool is_ours = surface != nullptr
                                 ? owns(*surface)
                                 : surfaces_.contains(message.surface_id) ||
                                       (is_applying_ && std::holds_alternative<Diagnostic>(message.body));
        if (!is_ours) return;
        if (const auto* call = std::get_if<AgentCall>(&message.body)) {
            std::erase_if(asked_, [&](const std::string& id) { return !core.calls.awaits(id); });
            asked_.insert(call->call_id);
        }
        forward(message);
    }

    void forward(const Outbound& message) {
        channel.send({.messages = Value::array({message.envelope()}),
                      .metadata = metadata(&message),
                      .is_complaint = std::holds_alternative<Diagnostic>(message.body)});
    }

    Value capabilities_;
    std::string call_prefix_;
    std::map<std::string, Owned, std::less<>> surfaces_;
    /// The calls that went to this agent and that it may answer.
    std::set<std::string> asked_;
    Dialect dialect_ = Dialect::v0_9;
    bool is_applying_ = false;
    Subscription listening_;
};

Connection::Connection(Client& client, std::unique_ptr<Transport> transport, ConnectionOptions options)
    : conversation_(std::make_unique<Conversation>(client, std::move(transport), std::move(options))) {
    conversation_->channel.start();
}

Connection::~Connection() {
    conversation_->channel.close();
    while (const auto incoming = conversation_->channel.take()) {
        if (const auto* notice = std::get_if<Notice>(&*incoming)) (*conversation_)(*notice);
    }
    conversation_->core.flush();
}

bool Connection::update(double budget_seconds) {
    const detail::Deadline deadline(budget_seconds);
    conversation_->deferred_free.sweep(deadline);
    // An answer has an end of its own. What an agent sends unasked has none.
    if (!conversation_->channel.is_busy())
        conversation_->reply.end_if_quiet(conversation_->core, conversation_->channel.bytes_received(),
                                          conversation_->deferred_free);
    while (auto incoming = conversation_->take()) {
        auto* arrival = std::get_if<detail::Arrival>(&*incoming);
        if (arrival != nullptr &&
            !detail::prepare(conversation_->core, *arrival, deadline, conversation_->deferred_free)) {
            conversation_->channel.put_back(std::move(*incoming));
            break;
        }
        std::visit(*conversation_, std::move(*incoming));
        if (deadline.has_passed()) break;
    }
    conversation_->channel.refresh_known_surfaces(conversation_->core.state);
    conversation_->core.flush();
    return conversation_->channel.has_incoming() || conversation_->reply.has_released();
}

void Connection::say(std::string text) {
    conversation_->channel.refresh_known_surfaces(conversation_->core.state);
    for (detail::ClientObserver* observer : conversation_->core.observers) observer->on_words(text);
    conversation_->channel.send({.text = std::move(text), .metadata = conversation_->metadata()});
}

void Connection::stop_turn() { conversation_->channel.stop_turn(); }

Connection::State Connection::state() const { return conversation_->channel.state(); }

bool Connection::is_busy() const { return conversation_->channel.is_busy() || conversation_->reply.has_released(); }

}  // namespace ima2ui::transport
