#pragma once

#include <ima2ui/client.hpp>

#include "protocol/base/counted.hpp"
#include "protocol/client/interaction.hpp"
#include "protocol/framing/stream_item.hpp"

namespace ima2ui::detail {

class ClientObserver;
class Inbox;
class SurfaceUndo;
struct Message;
struct ReplySetup;

/// All that a client needs to go on from an earlier moment.
struct Checkpoint {
    State state{};
    Dialect latest_dialect = Dialect::v0_9;
};

/// What the renderer, the SDK and the tools may do to a client beyond its public API. It is a reference: cheap to make,
/// and good for as long as the client lives. Only `flush` runs the host's callbacks.
class ClientAccess {
public:
    explicit ClientAccess(Client& client);

    /// For walking and evaluating surfaces. Problems go to the client's host and agent.
    Environment& environment;
    const ClientOptions& options;
    const State& state;

    // Observing.
    void add_observer(ClientObserver& observer) const;
    void remove_observer(ClientObserver& observer) const;
    bool is_observed() const;
    /// In seconds since 1970.
    double now() const;
    /// Some surface is, or was, a language's.
    bool uses_language() const;
    /// Until the language has something to do by the clock, or infinity.
    double seconds_until_due() const;
    /// For `Client::counters`.
    void note_times(std::uint64_t surface_created, double layout_seconds, double draw_seconds) const;
    Counters counters() const;

    // What comes from an agent.
    Inbox& inbox() const;
    /// Makes the connections that are opened from now on read as the program reads a file: with this setup, and with
    /// steps. At a step they wait until it is taken. So they do at each item of a recording.
    void play_steps(ReplySetup setup) const;
    std::optional<StreamItem> take_step() const;
    /// At once, past the inbox.
    void apply(StreamItem item) const;
    void end_stream() const;
    /// Applies a message about a surface as a strict client would, and gives what was wrong instead of reporting it.
    std::vector<Diagnostic> try_message(const Message& message, std::size_t line) const;
    /// Has a language work out the root of its surface now, and not at the next `flush`.
    void find_root(std::string_view surface_id) const;

    // What comes from a user.
    /// While the result lives, functions that need a click may run.
    Counted begin_gesture() const;
    /// The edits between these two are one drag, or the typing in one field.
    void begin_edits() const;
    void end_edits() const;
    /// Applies the edits, and then runs each action whose component passes its checks with the edited data.
    void carry_out(std::string_view surface_id, const std::vector<Interaction>& interactions) const;

    // Replaying.
    Checkpoint checkpoint() const;
    void go_back(const Checkpoint& checkpoint) const;
    /// Takes the surfaces of a snapshot as they are: no query starts for them, and the revision never goes back.
    void show(State snapshot) const;
    /// Puts back the surfaces that a reply has changed.
    void undo(SurfaceUndo& changes) const;
    /// Adds a recording's catalog, in place of any of its id. No other thread may be using the client.
    void learn(const CatalogDefinition& catalog) const;
    void set_time(std::optional<double> unix_time) const;
    /// From now on no function runs that acts or answers later.
    void begin_dry_run() const;
    /// Takes note of a recorded call to the agent, so that its answer finds the same call here, whatever its id.
    void expect(const AgentCall& recorded) const;
    /// Answers a call to the agent.
    void answer(const FunctionResponse& response) const;
    /// Gives the language an outcome that `ClientObserver::on_result` heard.
    void take_result(std::string_view surface_id, const Value& call, const Value& outcome) const;

    // The host's callbacks.
    /// While the result lives, `flush` does nothing. Widgets run under one, as they may call the client.
    Counted defer_callbacks() const;
    bool has_due() const;
    void flush() const;

private:
    Core& core_;
};

}  // namespace ima2ui::detail
