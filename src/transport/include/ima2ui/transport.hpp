#pragma once

// The ways to reach an agent. A Connection drives one; implement Transport for a way of your own.

#include <ima2ui/dialect.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/value.hpp>

#include <optional>
#include <vector>

namespace ima2ui {
class CatalogDefinition;
}  // namespace ima2ui

namespace ima2ui::transport {

struct TurnPicture {
    /// Such as "image/png".
    std::string media_type{};
    /// Of a file of that type.
    std::string bytes{};
};

/// What the host adds to a turn, such as the selection or a picture of the viewport. The user does not see it.
struct TurnContext {
    std::string text{};
    std::vector<TurnPicture> pictures{};
};

/// One delivery to the agent: the user's words, or messages.
struct Outgoing {
    std::string text{};
    /// An array of envelopes. Only errors come several at once.
    Value messages = Value::array();
    /// The capabilities in every dialect, and the data models of this agent's surfaces that asked to be sent. What
    /// is in a surface's obscured fields is there only beside its own action.
    Value metadata{};
    /// It holds nothing but errors, which nobody's click caused.
    bool is_complaint = false;
    TurnContext context{};
    /// The user asks again for the answer to the same words.
    bool is_retry = false;
};

struct Failure {
    enum class Kind : std::uint8_t {
        /// Nothing was delivered, and it is tried again.
        temporary,
        permanent,
        /// The agent may or may not have got it, so it is not sent again.
        uncertain,
        /// No fault: the agent ended the conversation.
        finished,
        /// No fault: the agent ended a stream that may be asked for again, to go on where it stopped.
        paused,
    };
    Kind kind = Kind::permanent;
    /// A sentence for the user, with no secret in it.
    std::string message{};
    /// How long the agent asked us to wait, in seconds.
    double retry_after = 0;
};

/// A transport's way back to its Connection, for the length of one call and on that thread.
class Link {
public:
    virtual ~Link() = default;

    /// For `listen` to call once `send` may be.
    virtual void opened() = 0;
    /// Takes stream text in any form that `Client::post` reads, cut anywhere. Every `receive` function waits while the
    /// client is behind.
    virtual void receive(std::string_view bytes) = 0;
    /// The same for the data of one whole server-sent event, which may be a message, a token of a model's, or an event
    /// of A2A, AG-UI or MCP.
    virtual void receive_event(std::string_view data) { receive(data); }
    /// Takes a message or an array of them.
    virtual void receive_messages(const Value& messages) = 0;
    /// The same for messages of a model's reply that is still being written. Their calls wait for `end_text`.
    virtual void receive_reply_messages(const Value& messages) { receive_messages(messages); }
    /// That reply has turned out to be reasoning: its surfaces go back to how they were, and its calls do not run.
    virtual void retract_reply() {}
    /// Takes words for the user, which are not searched for messages.
    virtual void receive_prose(std::string text) = 0;
    /// These two are only for the transcript: a piece of the model's reasoning, and a tool that the agent has called by
    /// itself.
    virtual void receive_reasoning(std::string /*text*/) {}  // NOLINT(*-unnecessary-value-param)
    virtual void note_call(const std::string& /*name*/, const Value& /*arguments*/, const Value& /*result*/) {}
    /// Takes a `callRendererFunction`, and waits for the client's response, however long the user takes to allow it.
    /// If the turn is stopped, that is an error or undefined. Only for `Transport::send`.
    virtual Value call(const Value& /*message*/) { return {}; }
    /// What `Transport::restore` gets if the host saves the conversation from now on.
    virtual void keep(const Value& /*memory*/) {}
    /// What follows does not continue the text so far.
    virtual void end_text() = 0;
    /// What follows may create this agent's surfaces anew, and so replace them.
    virtual void start_over() = 0;
    /// Tells the host of something that had to be skipped.
    virtual void warn(std::string message) = 0;
    /// Tells the host, as an error, of a message that was cut short or could not be read.
    virtual void report_loss(std::string message) { warn(std::move(message)); }

    /// Ask at least every 50 ms, and return soon after it is true.
    virtual bool is_stopped() const = 0;
    virtual const Limits& limits() const = 0;
    /// As `Client::capabilities`.
    virtual Value capabilities(Dialect dialect, bool inline_catalogs) const = 0;
    /// The catalog of a surface whose agent names none. Null if the client has no catalog.
    virtual const CatalogDefinition* default_catalog() const { return nullptr; }
};

/// Both functions may block. Each runs on a thread of its own, and they may run at once.
class Transport {
public:
    virtual ~Transport() = default;

    /// Connects, calls `Link::opened`, and hands on what the agent sends unasked. No failure means that no more of that
    /// will come, and that `send` works from now on. After a temporary one, or a pause, it is called again.
    virtual std::optional<Failure> listen(Link& link) = 0;
    /// Delivers, and hands on the answer if one comes this way.
    virtual std::optional<Failure> send(const Outgoing& outgoing, Link& link) = 0;
    /// Each delivery costs the agent a turn, so complaints about its answers must not go on for ever.
    virtual bool takes_turns() const { return false; }
    /// False if `Outgoing::metadata` is left behind, which is an error for a surface that has `sendDataModel`.
    virtual bool sends_metadata() const { return true; }
    /// Sets the conversation to what `Link::keep` was given, or with undefined to a new one. `surfaces` is a saved
    /// state of those that the agent has, or empty. It is called before all else, and never during `send`. False for a
    /// transport that keeps no conversation.
    virtual bool restore(const Value& /*memory*/, std::string_view /*surfaces*/) { return false; }
    /// Where the agent is: the default of `ConnectionOptions::name`.
    virtual std::string address() const { return {}; }
    /// Texts such as keys, which are blanked where a server echoes them into a message for the user.
    virtual std::vector<std::string> secrets() const { return {}; }
};

struct Endpoint {
    std::string url{};
    /// "Name: value". They go to the URL's origin only, and a redirect is followed only within it.
    std::vector<std::string> headers{};
    /// Certificates to trust in place of the system's.
    std::string ca_file{};
    /// How long an answer may pause before it is given up.
    double stall_seconds = 120;
    /// Other origins, such as "https://rpc.example.com", to which an A2A card may move the conversation.
    std::vector<std::string> allowed_origins{};
};

/// A program, found on the PATH, and its arguments. No shell reads them.
using Command = std::vector<std::string>;

/// How the three plain transports write a message: as its envelope, or as `{"message": …, "metadata": …}`. The user's
/// words are `{"text": …}`. A surface that has `sendDataModel` needs the second.
enum class Framing : std::uint8_t { envelope, with_metadata };

/// ws or wss. A frame is a message or an array of them.
std::unique_ptr<Transport> websocket(Endpoint endpoint, Framing framing = Framing::envelope);
/// GET brings server-sent events, JSON Lines or a file. Messages go by POST to the same URL, whose answer is read too.
std::unique_ptr<Transport> http(Endpoint endpoint, Framing framing = Framing::envelope);
/// Reads the child's standard output, and writes JSON Lines to its standard input. It is ended with the connection.
std::unique_ptr<Transport> process(Command command, Framing framing = Framing::envelope);

/// A2A 1.0 or 0.3 over JSON-RPC. The URL is the agent's base, or its card.
std::unique_ptr<Transport> a2a(Endpoint endpoint);
std::unique_ptr<Transport> ag_ui(Endpoint endpoint);
/// MCP. The user's words are a resource's URI, or a tool's name and then its arguments as JSON.
std::unique_ptr<Transport> mcp(Endpoint endpoint);
std::unique_ptr<Transport> mcp_process(Command command);

}  // namespace ima2ui::transport
