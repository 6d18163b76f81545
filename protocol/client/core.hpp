#pragma once

#include <ima2ui/client.hpp>

#include <set>

#include "protocol/base/clock.hpp"
#include "protocol/base/host_guard.hpp"
#include "protocol/base/regex.hpp"
#include "protocol/compile/expression_compiler.hpp"
#include "protocol/evaluate/calls.hpp"
#include "protocol/evaluate/secrets.hpp"

namespace ima2ui::detail {

class Inbox;
class ClientObserver;

/// What lies behind a Client, shared with the renderer. Whatever is meant for the host waits here until `flush`, so
/// that no callback runs while state is half changed.
class Core {
public:
    explicit Core(ClientOptions client_options);
    ~Core();
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;
    Core(Core&&) = delete;
    Core& operator=(Core&&) = delete;

    static Core& of(Client& client) { return *client.core_; }

    /// The host's own, which may be empty. The one in `options` always matches, and belongs to this client alone.
    const decltype(ClientOptions::match_regex) given_match_regex;
    const ClientOptions options;
    const CatalogRegistry catalogs;
    State state;
    Calls calls;
    SecretsCache secrets{options.limits};
    const std::unique_ptr<Inbox> inbox;
    Clock clock;
    HostGuard host_guard;
    /// The dialect of the latest message, for errors that belong to no surface.
    Dialect latest_dialect = Dialect::v0_9;
    /// True while the consequences of a click or a key press run.
    bool in_gesture = false;
    /// It only works out what surfaces hold, so it runs no function that acts or answers later.
    bool is_dry_run = false;
    /// Some surface is, or was, made of statements.
    bool has_statements = false;
    /// What the language has worked out lately. It may be dropped between evaluations.
    std::shared_ptr<void> language_cache;
    /// Tells the connections to several agents apart.
    std::uint64_t next_connection = 0;
    std::size_t message_count = 0;
    std::size_t error_count = 0;
    /// Where `Client::process` gathers its result.
    ProcessResult* transcript = nullptr;
    std::vector<std::weak_ptr<const std::function<void(const State&)>>> subscribers;
    std::vector<std::weak_ptr<const std::function<void(const Outbound&)>>> listeners;
    std::vector<ClientObserver*> observers;

    double now() const { return clock.unix_time(); }
    /// For another client that is to behave as this one does.
    ClientOptions given_options() const;
    Surface* find(std::string_view surface_id);
    /// Marks a surface as changed.
    void touch(Surface& surface) { surface.revision = ++state.revision; }
    void remove(const Surface& surface);
    /// A write by the agent or the host, after which view state follows the items that moved. `sent` is the size of a
    /// value that came in a message.
    std::optional<Error> write(Surface& surface, const Pointer& path, Value value,
                               std::optional<DataSize> sent = std::nullopt);
    CompileContext compile_context(const Surface& surface, Dialect dialect) const;
    /// To go beside `message`, or beside none.
    Value metadata(Dialect dialect, const Outbound* message = nullptr);
    /// What `sendDataModel` sends of a surface: its secrets go only with an action of its own.
    Value data_to_send(const Surface& surface, const Outbound* message);

    /// Secrets are masked in a function's result.
    void send(Outbound message);
    void send(const Surface& surface, Action action);
    /// Tells the host and, if it is an error, the agent. It must quote nothing but the agent's own message.
    void report(Diagnostic diagnostic, Dialect dialect);
    void tell_host(Diagnostic diagnostic);
    /// For what is met again and again, such as a failing binding. It may quote data: the agent gets no secret.
    void report_once(const Surface& surface, Diagnostic diagnostic);
    /// A warning, or an error when strict.
    Severity violation() const { return options.strict ? Severity::error : Severity::warning; }

    void later(std::function<void()> callback) { due_.push_back(std::move(callback)); }
    /// When a Query is next to be refreshed, by `Clock::elapsed`, or infinity.
    double next_refresh() const { return has_statements ? next_settling_ : std::numeric_limits<double>::infinity(); }
    bool has_due() const { return !due_.empty(); }
    /// Runs the callbacks that are due, and then the subscribers if the state has changed. Last, it throws what
    /// `host_guard` has held.
    void flush();

    /// While one lives, `flush` does nothing. Widgets run under one, as they may call the client.
    class DeferredCallbacks {
    public:
        explicit DeferredCallbacks(Core& core) : core_(core) { ++core_.deferrals_; }
        ~DeferredCallbacks() { --core_.deferrals_; }
        DeferredCallbacks(const DeferredCallbacks&) = delete;
        DeferredCallbacks& operator=(const DeferredCallbacks&) = delete;
        DeferredCallbacks(DeferredCallbacks&&) = delete;
        DeferredCallbacks& operator=(DeferredCallbacks&&) = delete;

    private:
        Core& core_;
    };

private:
    void mask_secrets(FunctionResponse& response);
    /// Lets the language follow what has changed or come due.
    void settle_statements(double time);
    ClientOptions with_own_matcher(ClientOptions given);

    RegexMatcher matcher_;
    std::deque<std::function<void()>> due_;
    std::map<std::uint64_t, std::set<std::string>> reported_by_surface_;
    std::uint64_t announced_revision_ = 0;
    std::uint64_t settled_revision_ = 0;
    double next_settling_ = 0;
    bool flushing_ = false;
    std::size_t deferrals_ = 0;
};

}  // namespace ima2ui::detail
