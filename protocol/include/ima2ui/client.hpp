#pragma once

#include <ima2ui/client_options.hpp>
#include <ima2ui/surface.hpp>

namespace ima2ui {

namespace detail {
class Core;
}  // namespace detail

/// What came of `Client::process`. The callbacks have seen the same messages and issues.
struct ProcessResult {
    /// No issue is an error.
    bool ok = true;
    std::vector<Outbound> outbound;
    std::vector<Diagnostic> issues;
};

/// What a surface cost when it was last drawn, by the clock. Layout includes evaluating what had changed.
struct SurfaceTimes {
    std::string surface_id{};
    double layout_seconds = 0;
    double draw_seconds = 0;
};

/// How a client keeps up with its stream, for a host's statistics.
struct Counters {
    /// Since the client was made: the messages that it has handled, rejected ones too, and the errors among its
    /// diagnostics.
    std::size_t messages = 0;
    std::size_t errors = 0;
    /// What waits for `update`, as `Limits::queued_bytes` counts it.
    std::size_t queued_bytes = 0;
    /// Of the last `update`, with the callbacks that it ran.
    double update_seconds = 0;
    /// For each surface, in the order of their creation.
    std::vector<SurfaceTimes> surfaces{};
};

/// What one surface holds. Bytes are counted as `Limits::data_bytes` counts them: 16 for a value or a key, and the
/// length of each text.
struct SurfaceCounters {
    std::size_t components = 0;
    /// The components or the statements as they were sent.
    std::size_t component_bytes = 0;
    std::size_t data_bytes = 0;
    /// Open tabs and the like, and what a language keeps, such as the results of queries.
    std::size_t state_bytes = 0;
};

/// A call that waits for the user to allow it.
struct Approval {
    std::uint64_t id = 0;
    /// The function's.
    std::string name{};
    std::string description{};
    Value arguments{};
    /// Empty if the agent called without naming a surface.
    std::string surface_id{};
    /// As in FunctionResponse.
    std::uint64_t caller = 0;
};

/// Keeps a listener registered until it is reset or destroyed. It may outlive the client.
using Subscription = std::shared_ptr<const void>;

/// Holds the surfaces that an agent's messages describe, and speaks back to the agent. It draws nothing.
/// `post` and `finish` may be called from any thread, and the rest from one at a time.
class Client {
public:
    explicit Client(const ClientOptions& options);
    /// Cancels the calls that still wait.
    ~Client();
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    /// Takes the next bytes of a stream, cut anywhere, and decodes them on the caller's thread. While the queue is
    /// past `Limits::queued_bytes` it takes nothing and returns false: post the same bytes again later.
    bool post(std::string_view bytes);
    /// Ends the stream or the agent's turn: reads what is left of it and, when `update` gets there, runs the calls of a
    /// model's reply and reports what never arrived. Another stream may follow.
    void finish();
    /// Call once a frame. Applies what was posted, and what connections have received, until the budget is spent, and
    /// times out calls. It always makes some progress, but a large message may take several calls, and takes effect
    /// whole in the last of them. `unix_time` is in seconds; it stamps actions, and defaults to the system's clock.
    /// Calls time out by how far it advances, and where it is left out by a steady clock. True if messages remain.
    bool update(std::optional<double> unix_time = std::nullopt, double budget_seconds = 0.002);

    /// Applies at once a message, an array of them, `{"messages": […]}`, or a string of stream text.
    /// Subscribers hear of it once.
    ProcessResult process(const Value& input);

    /// Copy it for a snapshot.
    const State& state() const;
    Counters counters() const;
    /// It measures the surface, which takes linear time. Nothing if there is no such surface.
    std::optional<SurfaceCounters> counters(std::string_view surface_id) const;
    [[nodiscard]] Subscription subscribe(std::function<void(const State&)> on_change);
    /// One more `on_message`.
    [[nodiscard]] Subscription listen(std::function<void(const Outbound&)> on_message);

    /// Writes to a surface's data model. Undefined removes. Gives the reason if it cannot.
    std::optional<Error> write(std::string_view surface_id, std::string_view path, Value value);
    /// Sends an action as if the user had caused it. Gives the reason if it would reach nobody.
    std::optional<Error> dispatch(std::string_view surface_id, Action action);
    /// Sends `callAgentFunction`. The reply is called exactly once: with the agent's answer, or with an error on a
    /// time-out or when the surface or the client goes.
    void call_agent(std::string_view surface_id, FunctionCall call, Reply reply);

    /// The calls of functions that need approval, oldest first. They wait for as long as the user does, and a ChatPanel
    /// shows them.
    std::vector<Approval> approvals() const;
    /// Runs such a call, or answers it with `Code::denied`. False if it no longer waits.
    bool allow(std::uint64_t approval_id);
    bool deny(std::uint64_t approval_id);

    /// The ids of the catalogs and, for an agent that accepts them, their schemas.
    Value capabilities(Dialect dialect, bool inline_catalogs = false) const;
    /// The capabilities, and the data models of surfaces created with `sendDataModel`, under the dialect's keys.
    /// What is in obscured fields is left out: only the `Outbound::metadata` of a surface's own action has that.
    Value metadata(Dialect dialect) const;

private:
    friend class detail::Core;
    std::unique_ptr<detail::Core> core_;
};

/// What the specification says against one envelope from an agent, taken alone. Components and calls are checked
/// against the catalog that they name, or else the first.
std::vector<Diagnostic> validate_inbound(const Value& envelope, const std::vector<CatalogDefinition>& catalogs);

}  // namespace ima2ui
