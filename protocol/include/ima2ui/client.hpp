#pragma once

#include <ima2ui/catalog_definition.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/outbound.hpp>
#include <ima2ui/surface.hpp>

namespace ima2ui {

namespace detail {
class Core;
class Language;
}  // namespace detail

/// What `openui_lang` gives. It is opaque, and any number of clients may share one.
using SharedLanguage = std::shared_ptr<const detail::Language>;

/// Callbacks run on the client's thread, never in the middle of a message or of a surface's drawing, and may call
/// the client. If `match_regex` or a function's body throws, that one call fails and the work goes on. The exception
/// comes out of `update`, `process` or `Renderer::draw` once nothing is half done.
struct ClientOptions {
    /// For a surface that names none of them, the catalog that the first one extends serves, or else the first itself.
    std::vector<CatalogDefinition> catalogs{};
    /// Messages for the agent.
    std::function<void(const Outbound&)> on_message{};
    std::function<void(const Diagnostic&)> on_diagnostic{};
    /// Text that the agent wrote around its messages, in order with them.
    std::function<void(std::string_view)> on_prose{};
    /// Gets http and https URLs, after a click. Without it nothing is opened.
    std::function<void(std::string_view url)> open_url{};
    /// Replaces the built-in matcher: does the ECMAScript `pattern` occur anywhere in `text`?
    std::function<Result<bool>(std::string_view pattern, std::string_view text)> match_regex{};
    /// Rejects whole any message that the specification objects to, instead of drawing all that can be drawn.
    bool strict = false;
    double call_timeout_seconds = 30;
    Limits limits{};
    /// For surfaces whose `components` are statements.
    SharedLanguage language{};
};

/// What came of `Client::process`. The callbacks have seen the same messages and issues.
struct ProcessResult {
    /// No issue is an error.
    bool ok = true;
    std::vector<Outbound> outbound;
    std::vector<Diagnostic> issues;
};

/// How a client keeps up with its stream, for a host's statistics.
struct Counters {
    /// Since the client was made: the messages that it has handled, rejected ones too, and the errors among its
    /// diagnostics.
    std::size_t messages = 0;
    std::size_t errors = 0;
    /// What waits for `update`, as `Limits::queued_bytes` counts it.
    std::size_t queued_bytes = 0;
};

/// Keeps a listener registered until it is reset or destroyed. It may outlive the client.
using Subscription = std::shared_ptr<const void>;

/// Holds the surfaces that an agent's messages describe, and speaks back to the agent. It draws nothing.
/// `post` and `finish` may be called from any thread, and the rest from one at a time.
class Client {
public:
    explicit Client(ClientOptions options);
    /// Cancels the calls that still wait.
    ~Client();
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    Client(Client&&) = delete;
    Client& operator=(Client&&) = delete;

    /// Takes the next bytes of a stream, cut anywhere, and decodes them on the caller's thread. While the queue is
    /// past `Limits::queued_bytes` it takes nothing and returns false: post the same bytes again later.
    bool post(std::string_view bytes);
    /// Ends the stream or the agent's turn: reads what is left of it and, when `update` gets there, runs the calls of a
    /// model's reply and reports what never arrived. Another stream may follow.
    void finish();
    /// Call once a frame. Applies posted messages until the budget is spent, and times out calls. It always makes
    /// some progress, but a large message may take several calls, and takes effect whole in the last of them.
    /// `unix_time` is in seconds; it stamps actions, and defaults to the system's clock. Calls time out by how far it
    /// advances, and where it is left out by a steady clock. True if messages remain.
    bool update(std::optional<double> unix_time = std::nullopt, double budget_seconds = 0.002);

    /// Applies at once a message, an array of them, `{"messages": […]}`, or a string of stream text.
    /// Subscribers hear of it once.
    ProcessResult process(const Value& input);

    /// Copy it for a snapshot.
    const State& state() const;
    Counters counters() const;
    [[nodiscard]] Subscription subscribe(std::function<void(const State&)> on_change);
    /// One more `on_message`.
    [[nodiscard]] Subscription listen(std::function<void(const Outbound&)> on_message);

    /// Writes to a surface's data model. Undefined removes. Gives the reason if it cannot.
    std::optional<Error> write(std::string_view surface_id, std::string_view path, Value value);
    /// Sends an action as if the user had caused it.
    std::optional<Error> dispatch(std::string_view surface_id, Action action);
    /// Sends `callAgentFunction`. The reply is called exactly once: with the agent's answer, or with an error on a
    /// time-out or when the surface or the client goes.
    void call_agent(std::string_view surface_id, FunctionCall call, Reply reply);

    /// The ids of the catalogs and, for an agent that accepts them, their schemas.
    Value capabilities(Dialect dialect, bool inline_catalogs = false) const;
    /// The capabilities, and the data models of surfaces created with `sendDataModel`, under the dialect's keys.
    /// What is in obscured fields is left out: only the `Outbound::metadata` of a surface's own action has that.
    Value metadata(Dialect dialect) const;

private:
    friend class detail::Core;
    std::unique_ptr<detail::Core> core_;
};

/// What the specification says against one envelope, taken alone, in either direction. Components and calls are
/// checked against the catalog that they name, or else the first.
std::vector<Diagnostic> validate_inbound(const Value& envelope, const std::vector<CatalogDefinition>& catalogs);
std::vector<Diagnostic> validate_outbound(const Value& envelope);

}  // namespace ima2ui
