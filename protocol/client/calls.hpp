#pragma once

#include <ima2ui/client.hpp>

#include <map>

namespace ima2ui::detail {

class Core;

/// The function calls that wait for an answer, from the agent or from a host's handler, and the answers that
/// bindings have had.
class Calls {
public:
    explicit Calls(Core& core);

    /// In each of these, `done` is called exactly once, from `Core::flush`.
    void ask_agent(const Surface& surface, FunctionCall call, Reply done);
    void run_deferred(const FunctionDefinition& function, const Args& args, Reply done, std::uint64_t caller = 0);

    std::vector<Approval> approvals() const;
    /// False if no such call waits for the user.
    bool allow(std::uint64_t number);
    bool deny(std::uint64_t number);

    /// For a binding: the answer to this call, or undefined while it is awaited. The first use starts it, by `start`.
    Result<Value> answer(const Surface& surface, const std::string& key, const std::function<void(Reply)>& start);

    bool awaits(std::string_view call_id) const;
    /// For replaying: the answer that has this id is for the call that waits with this name and these arguments. The
    /// recording client may have made other calls, and so have numbered them otherwise.
    void expect(const AgentCall& recorded);
    /// False if no call to the agent has that id.
    bool settle(const FunctionResponse& response);
    /// Takes the answers that handlers have given since the last time.
    void collect();
    /// `now` is by `Clock::elapsed`.
    void expire(double now);
    void cancel(const std::string& surface_id);
    /// Those that one connection's agent has made.
    void cancel_from(std::uint64_t caller);
    void cancel_all();

private:
    enum class Callee : std::uint8_t { host, agent };
    struct Mailbox;
    class Answers;
    struct Pending {
        std::string name;
        std::string surface_id;
        Callee callee;
        double deadline;
        Reply done;
        /// Of a call to the agent, and of one that waits for approval.
        Value args{};
        bool is_expected = false;
        std::uint64_t caller = 0;
        /// Set while it waits for approval.
        std::shared_ptr<const FunctionDefinition> unapproved{};
        std::function<void(const Error&)> on_cancel{};
    };

    std::optional<std::uint64_t> begin(std::string name, std::string_view surface_id, Callee callee, Reply done);
    void start(std::uint64_t number, const FunctionDefinition& function, const Args& args);
    void finish(std::uint64_t number, Result<Value> result);
    void remember(const std::string& surface_id, std::uint64_t created, const std::string& key, Result<Value> result);
    void fail_where(const std::function<bool(const Pending&)>& applies, Code code, std::string_view cause);

    Core& core_;
    std::shared_ptr<Mailbox> mailbox_;
    std::map<std::uint64_t, Pending> pending_;
    std::map<std::string, std::shared_ptr<Answers>> answers_by_surface_;
    /// By recorded id. 0 for a call that this client has not made.
    std::map<std::string, std::uint64_t> expected_;
    std::uint64_t next_number_ = 1;
};

}  // namespace ima2ui::detail
