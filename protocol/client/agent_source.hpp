#pragma once

#include <ima2ui/client.hpp>

#include <set>

#include "protocol/client/stream_source.hpp"

namespace ima2ui::detail {

/// One of the agents that share a client. It can touch, and hears of, only its own surfaces and calls.
class AgentSource : public StreamSource {
public:
    /// It takes over the surfaces of an earlier agent of the same name, unless the name is empty.
    AgentSource(Client& client, std::string_view name);
    ~AgentSource() override;

    bool owns(const Surface& surface) const;
    std::optional<Error> adopt(std::string_view surface_id);

    /// The client's `update`, but for its clock. If that has run since the last time, the frame's budget is spent.
    bool update(double budget_seconds);
    /// Tells observers of the user's words, and gives the metadata to go beside them.
    Value announce_words(std::string_view text);
    /// For when the agent has gone: of what waits, only the notices are taken.
    void report_notices();

protected:
    virtual void deliver(const Outbound& message, Value metadata) = 0;
    /// False if `deliver` has to drop the metadata.
    virtual bool delivers_metadata() const = 0;

private:
    struct Owned {
        std::uint64_t created = 0;
        bool is_replaceable = false;
    };

    void take(Incoming incoming) final;
    void take_arrival(Arrival arrival);
    bool is_for_open_reply(Arrival& arrival);
    void apply_message(Decoded decoded, std::size_t line, const Value& envelope);
    void refuse(const Message& message, std::size_t line, const Value& envelope);
    /// For what takes effect here without going through `apply` whole.
    void tell_observers(const Arrival& arrival) const;
    /// To the host, and to its inspector with the message that was not applied.
    void tell(const Diagnostic& problem, const Value& envelope = {}) const;
    void hear(const Outbound& message);
    /// To go beside `message`, or beside the user's words.
    Value metadata(const Outbound* message) const;
    /// It has created or adopted this very surface.
    bool holds(const Surface& surface) const;
    bool is_foreign(std::string_view surface_id) const;

    Value capabilities_;
    /// For `Surface::agent`.
    Value name_hash_;
    std::uint64_t caller_;
    std::map<std::string, Owned, std::less<>> surfaces_;
    /// The calls that went to this agent and that it may answer.
    std::set<std::string> asked_;
    Dialect dialect_ = Dialect::v0_9;
    std::uint64_t last_frame_;
    bool is_applying_ = false;
    Subscription listening_;
};

}  // namespace ima2ui::detail
