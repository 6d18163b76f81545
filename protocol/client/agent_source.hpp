#pragma once

#include <ima2ui/client.hpp>

#include <set>

#include "protocol/base/secret_texts.hpp"
#include "protocol/client/stream_source.hpp"
#include "protocol/client/transcript_writer.hpp"

namespace ima2ui::detail {

/// One of the agents that share a client. It can touch, and hears of, only its own surfaces and calls.
class AgentSource : public StreamSource {
public:
    /// It takes over the surfaces of an earlier agent of the same name, unless the name is empty.
    AgentSource(Client& client, std::string_view name, std::size_t transcript_bytes);
    ~AgentSource() override;

    bool owns(const Surface& surface) const;
    std::optional<Error> adopt(std::string_view surface_id);
    /// For `FunctionResponse::caller`.
    std::uint64_t caller() const { return caller_; }
    std::vector<Approval> approvals() const;

    /// For any thread. From now until the source reaches a `Mark::stop`, which the caller pushes, no call of the
    /// agent's runs.
    void expect_stop() { ++stops_; }
    bool is_stopping() const { return stops_ > 0; }
    /// Deletes the agent's surfaces and the transcript, and drops all that comes up to a `Mark::new_chat`.
    void begin_new_chat();

    TranscriptWriter& writer() { return writer_; }
    /// With an entry for each of the agent's surfaces, inherited ones too.
    const Transcript& transcript();
    /// The transcript and the transport's memory.
    std::string save(ObscuredText obscured) const;
    /// Gives the memory.
    Result<Value> restore(std::string_view saved);
    /// The agent's surfaces as a saved state, without secrets.
    std::string saved_surfaces() const;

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

    void begin_frame() final;
    void take(Incoming incoming) final;
    void take_mark(Mark mark);
    void take_aside(Aside aside);
    void write_to_transcript(const Arrival& arrival);
    void take_arrival(Arrival arrival);
    bool is_for_open_reply(Arrival& arrival);
    void apply_message(Decoded decoded, std::size_t line, const Value& envelope);
    /// As if the agent had deleted it.
    void remove(const Surface& surface, std::size_t line);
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
    /// The surfaces that have components but no root, with the time when they last got components.
    std::map<std::string, double, std::less<>> rootless_;
    /// The calls that went to this agent and that it may answer.
    std::set<std::string> asked_;
    Dialect dialect_ = Dialect::v0_9;
    std::uint64_t last_frame_;
    bool is_applying_ = false;
    std::atomic<std::size_t> stops_ = 0;
    std::size_t new_chats_ = 0;
    TranscriptWriter writer_;
    /// Of the newest surface that `transcript` has looked at.
    std::uint64_t newest_seen_ = 0;
    Value memory_;
    /// What was in obscured fields when the agent was sent something. Its memory may hold that.
    SecretTexts sent_secrets_;
    Subscription listening_;
};

}  // namespace ima2ui::detail
