#pragma once

// Private to protocol/. All else goes through Client, ClientAccess, Environment or LanguageHost.

#include <ima2ui/client.hpp>

#include <deque>
#include <set>

#include "protocol/base/clock.hpp"
#include "protocol/client/calls.hpp"
#include "protocol/client/changes.hpp"
#include "protocol/client/client_access.hpp"
#include "protocol/client/language.hpp"
#include "protocol/client/observer.hpp"
#include "protocol/client/posted_source.hpp"
#include "protocol/client/read_only.hpp"
#include "protocol/client/tree_check.hpp"

namespace ima2ui::detail {

class AgentSource;

/// What lies behind a Client. Whatever is meant for the host waits here until `flush`, so that no callback runs while
/// state is half changed.
class Core final : public LanguageHost {
public:
    explicit Core(const ClientOptions& given);

    static Core& of(Client& client) { return *client.core_; }
    /// Cancels the calls that wait, and starts nothing new.
    void close();

    // Surfaces.
    const State& state() const { return state_; }
    std::span<Surface> surfaces() { return state_.surfaces; }
    Surface* find(std::string_view surface_id) override;
    /// Puts it in its place by `created`.
    Surface& insert(Surface surface);
    void remove(const Surface& surface);
    void touch(Surface& surface) override { surface.revision = ++state_.revision; }
    /// A language writes only in an action.
    std::optional<Error> write(Surface& surface, const Pointer& path, Value value) override {
        changes_.set_author(Author::user);
        return write(surface, path, std::move(value), std::nullopt);
    }
    /// `sent` is the size of a value that came in a message.
    std::optional<Error> write(Surface& surface, const Pointer& path, Value value, std::optional<DataSize> sent);
    Changes& changes() { return changes_; }
    ReadOnlyPaths& read_only_paths() { return read_only_paths_; }
    /// The language, for what gives a surface to it. From then on it follows each change.
    const Language& start_language();
    /// The dialect of the latest message, for errors that belong to no surface.
    Dialect latest_dialect() const { return latest_dialect_; }
    void set_latest_dialect(Dialect dialect) { latest_dialect_ = dialect; }

    // Incoming.
    Inbox& inbox() { return inbox_; }
    PostedSource& posted() { return posted_; }
    /// Those that are connected, in the order in which they were made.
    std::vector<AgentSource*>& agents() { return agents_; }
    /// Null unless `ClientAccess::play_steps` was called.
    StepQueue* step_queue() { return step_queue_.get(); }
    /// A frame's work: applies what has come until the budget is spent, and times out calls. True if more remains.
    bool update(double budget_seconds);
    void set_time(std::optional<double> unix_time) { clock_.set(unix_time); }
    const Clock& clock() const { return clock_; }
    double elapsed() const override { return clock_.elapsed(); }
    /// Tells the observers, and counts it.
    void announce(const Arrival& arrival);
    const std::vector<ClientObserver*>& observers() const { return observers_; }
    Counters counters() const;
    /// The latest check of each surface of JSON, by its `created`.
    std::map<std::uint64_t, TreeCheck>& tree_checks() { return tree_checks_; }
    /// What is sent and reported while `work` runs.
    ProcessResult gather(const std::function<void()>& work);

    // Calls.
    Calls& calls() { return calls_; }
    /// The user has stopped that connection's turn, and its calls are about to be cancelled.
    bool is_stopping(std::uint64_t caller) const;
    /// True while the consequences of a click or a key press run.
    bool in_gesture() const { return gestures_ > 0; }
    bool is_dry_run() const override { return is_dry_run_; }
    bool is_closing() const override { return is_closing_; }
    void ask_agent(const Surface& surface, FunctionCall call, Reply done) override;
    void run_deferred(const FunctionDefinition& function, const Args& args, Reply done) override;
    Result<Value> answer(const Surface& surface, const std::string& key,
                         const std::function<void(Reply)>& start) override;
    void announce_result(const Surface& surface, const Value& call, const Value& outcome) override;

    // Outgoing.
    /// Secrets are masked in a function's result.
    void send(Outbound message);
    void send(const Surface& surface, Action action) override;
    /// Why an action of this surface would reach nobody, if its agent is not connected and the host does not listen.
    std::optional<Error> missing_listener(const Surface& surface);
    /// To go beside `message`, or beside none.
    Value metadata(Dialect dialect, const Outbound* message = nullptr);
    /// What `sendDataModel` sends of a surface: its secrets go only with an action of its own, whose
    /// `metadata` has the data already.
    Value data_to_send(const Surface& surface, const Outbound* message);
    /// Tells the host and, if it is an error, the agent. It must quote nothing but the agent's own message.
    void report(Diagnostic diagnostic, Dialect dialect);
    void tell_host(Diagnostic diagnostic) override;
    /// For an agent's own words about a failure, which may quote what the user typed into an obscured field.
    std::string without_secrets(std::string text);
    void report_once(const Surface& surface, Diagnostic diagnostic) override;
    /// `report_once` would tell nobody.
    bool has_reported_enough(const Surface& surface) const;

    // The host's callbacks.
    void open_url(const Surface& surface, const Component& component, const std::string& url) override;
    Subscription subscribe(std::function<void(const State&)> on_change);
    Subscription listen(std::function<void(const Outbound&)> on_message);
    void later(std::function<void()> callback) override { due_.push_back(std::move(callback)); }
    bool has_due() const { return !due_.empty(); }
    /// Runs the callbacks that are due, and then the subscribers if the state has changed. Last, it throws what the
    /// host's code has thrown meanwhile.
    void flush();

private:
    friend class ClientAccess;

    void mask_secrets(FunctionResponse& response);
    /// Lets the language follow what has changed or come due.
    void settle_language(double time);

    State state_;
    Dialect latest_dialect_ = Dialect::v0_9;
    Clock clock_;
    Calls calls_{*this};
    Changes changes_{*this};
    ReadOnlyPaths read_only_paths_;
    Inbox inbox_;
    std::unique_ptr<StepQueue> step_queue_;
    PostedSource posted_{*this};
    std::vector<AgentSource*> agents_;
    std::vector<ClientObserver*> observers_;
    std::vector<std::weak_ptr<const std::function<void(const State&)>>> subscribers_;
    std::vector<std::weak_ptr<const std::function<void(const Outbound&)>>> listeners_;
    std::deque<std::function<void()>> due_;
    std::map<std::uint64_t, std::set<std::string>> reported_by_surface_;
    std::map<std::uint64_t, TreeCheck> tree_checks_;
    /// Layout and drawing.
    std::map<std::uint64_t, std::array<double, 2>> seconds_by_surface_;
    double update_seconds_ = 0;
    ProcessResult* gathered_ = nullptr;
    std::size_t message_count_ = 0;
    std::size_t error_count_ = 0;
    std::uint64_t announced_revision_ = 0;
    std::uint64_t settled_revision_ = 0;
    double next_settling_ = std::numeric_limits<double>::infinity();
    /// How many of each are under way.
    std::size_t gestures_ = 0;
    std::size_t deferrals_ = 0;
    bool uses_language_ = false;
    bool is_dry_run_ = false;
    bool is_closing_ = false;
};

}  // namespace ima2ui::detail
