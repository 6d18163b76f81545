#include "protocol/client/calls.hpp"

#include <algorithm>
#include <list>
#include <mutex>

#include "protocol/client/core.hpp"

namespace ima2ui::detail {
namespace {

constexpr std::string_view call_id_prefix = "call-";

std::string call_id_of(std::uint64_t number) { return std::string(call_id_prefix) + std::to_string(number); }

/// 0, which no call has, for an id that is not of ours.
std::uint64_t number_in(std::string_view call_id) {
    return call_id.starts_with(call_id_prefix) ? array_index(call_id.substr(call_id_prefix.size())).value_or(0) : 0;
}

}  // namespace

/// Where handlers leave their answers, from any thread and even after the client is gone.
struct Calls::Mailbox {
    std::mutex mutex;
    std::vector<std::pair<std::uint64_t, Result<Value>>> answers;
};

/// What one surface's bindings have asked for. Those that wait for answers are evaluated at each revision that is
/// shown, so what the last two of these did not use is no longer needed, and only the latest of that is kept.
class Calls::Answers {
public:
    /// Null if it is not known.
    const Result<Value>* use(std::string_view call, std::uint64_t revision) {
        if (std::exchange(revision_, revision) != revision) ++round_;
        const auto found = by_call_.find(call);
        if (found == by_call_.end()) return nullptr;
        found->second->round = round_;
        by_last_use_.splice(by_last_use_.end(), by_last_use_, found->second);
        return &found->second->result;
    }

    void await(const std::string& call, std::size_t most_kept) {
        while (weight_ >= most_kept && !by_last_use_.empty() && by_last_use_.front().round + 1 < round_) {
            weight_ -= weight_of(by_last_use_.front().call);
            by_call_.erase(by_last_use_.front().call);
            by_last_use_.pop_front();
        }
        const auto added = by_last_use_.insert(by_last_use_.end(), {call, Value(), round_});
        by_call_.emplace(added->call, added);
        weight_ += weight_of(call);
    }

    /// False if it has been forgotten meanwhile.
    bool set(std::string_view call, Result<Value> result) {
        const auto found = by_call_.find(call);
        if (found != by_call_.end()) found->second->result = std::move(result);
        return found != by_call_.end();
    }

private:
    struct Entry {
        std::string call;
        Result<Value> result;
        std::uint64_t round = 0;
    };

    /// A short binding can pass the whole data model.
    static std::size_t weight_of(std::string_view call) { return 1 + call.size() / 4096; }

    std::list<Entry> by_last_use_;
    std::map<std::string_view, std::list<Entry>::iterator> by_call_;
    std::size_t weight_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t round_ = 0;
};

Calls::Calls(Core& core) : core_(core), mailbox_(std::make_shared<Mailbox>()) {}

std::optional<std::uint64_t> Calls::begin(std::string name, std::string_view surface_id, Callee callee, Reply done) {
    const std::size_t limit = core_.options.limits.pending_calls;
    const bool has_room = pending_.size() < limit;
    const std::uint64_t number = next_number_++;
    pending_.emplace(number,
                     Pending{std::move(name), std::string(surface_id), has_room ? callee : Callee::host,
                             core_.clock().deadline_after(core_.options.call_timeout_seconds), std::move(done)});
    if (has_room) return number;
    finish(number, limit_error("Too many calls wait for an answer", "pending_calls", limit));
    return std::nullopt;
}

void Calls::finish(std::uint64_t number, Result<Value> result) {
    auto call = pending_.extract(number);
    if (call.empty() || !call.mapped().done) return;
    if (!result && call.mapped().callee == Callee::agent) {
        Error failure = result.error();
        failure.call_id = call_id_of(number);
        result = std::move(failure);
    }
    core_.later([done = std::move(call.mapped().done), result = std::move(result)] { done(result); });
}

void Calls::ask_agent(const Surface& surface, FunctionCall call, Reply done) {
    // A call that never leaves is none of the agent's.
    const bool can_leave = rules_of(surface.dialect).has_remote_calls;
    const auto number = begin(call.name, surface.id, can_leave ? Callee::agent : Callee::host, std::move(done));
    if (!number) return;
    if (!can_leave) {
        return finish(*number,
                      Error{Code::invalid_function_call, "An agent of " + std::string(name_of(surface.dialect)) +
                                                             " cannot be called; that came with v1.0."});
    }
    pending_.at(*number).args = call.args;
    core_.send({surface.dialect, surface.id, AgentCall{call_id_of(*number), std::move(call)}});
}

void Calls::run_deferred(const FunctionDefinition& function, const Args& args, Reply done, std::uint64_t caller) {
    const auto number = begin(function.name, args.surface_id(), Callee::host, std::move(done));
    if (!number) return;
    Pending& call = pending_.at(*number);
    call.caller = caller;
    if (!function.requires_approval) return start(*number, function, args);
    call.unapproved = std::make_shared<const FunctionDefinition>(function);
    call.args = args.all();
    call.deadline = std::numeric_limits<double>::infinity();
}

void Calls::start(std::uint64_t number, const FunctionDefinition& function, const Args& args) {
    const Reply reply = [mailbox = std::weak_ptr(mailbox_), number](Result<Value> result) {
        const auto open = mailbox.lock();
        if (!open) return;
        const std::scoped_lock lock(open->mutex);
        open->answers.emplace_back(number, std::move(result));
    };
    const Result<bool> started = core_.run_guarded([&]() -> Result<bool> {
        function.body ? reply(function.body(args)) : function.deferred_body(args, reply);
        return true;
    });
    // Behind any answer that it gave before it threw.
    if (!started) reply(started.error());
    if (const auto call = pending_.find(number); call != pending_.end())
        call->second.on_cancel = args.cancel_callback();
    for (const Error& warning : args.warnings())
        core_.tell_host({Severity::warning, warning.code, quote(function.name) + ": " + warning.message});
}

std::vector<Approval> Calls::approvals() const {
    std::vector<Approval> waiting;
    for (const auto& [number, call] : pending_) {
        if (call.unapproved && !core_.is_stopping(call.caller))
            waiting.push_back(
                {number, call.name, call.unapproved->description, call.args, call.surface_id, call.caller});
    }
    return waiting;
}

bool Calls::allow(std::uint64_t number) {
    const auto found = pending_.find(number);
    if (found == pending_.end() || !found->second.unapproved || core_.is_stopping(found->second.caller)) return false;
    Pending& call = found->second;
    const std::shared_ptr<const FunctionDefinition> function = std::exchange(call.unapproved, nullptr);
    const std::string surface_id = call.surface_id;
    call.deadline = core_.clock().deadline_after(core_.options.call_timeout_seconds);
    start(number, *function, Args(call.args, surface_id, core_.options));
    return true;
}

bool Calls::deny(std::uint64_t number) {
    const auto found = pending_.find(number);
    if (found == pending_.end() || !found->second.unapproved) return false;
    finish(number,
           Error{Code::denied, "The user has denied the call to " + quote(found->second.name) + ". It was not made."});
    return true;
}

Result<Value> Calls::answer(const Surface& surface, const std::string& key, const std::function<void(Reply)>& start) {
    std::shared_ptr<Answers>& answers = answers_by_surface_[surface.id];
    if (!answers) answers = std::make_shared<Answers>();
    if (const Result<Value>* known = answers->use(key, surface.revision)) return *known;
    // Not remembered, so the binding asks again once an answer has made room.
    if (const std::size_t limit = core_.options.limits.pending_calls; pending_.size() >= limit) {
        return limit_error("Too many calls wait for an answer", "pending_calls", limit);
    }
    answers->await(key, core_.options.limits.pending_calls);
    start([this, id = surface.id, created = surface.created, key](Result<Value> result) {
        if (result && !result->is_defined()) *result = nullptr;
        remember(id, created, key, std::move(result));
    });
    return Value();
}

void Calls::remember(const std::string& surface_id, std::uint64_t created, const std::string& key,
                     Result<Value> result) {
    Surface* surface = core_.find(surface_id);
    if (surface == nullptr || surface->created != created) return;
    const auto answers = answers_by_surface_.find(surface_id);
    if (answers == answers_by_surface_.end() || !answers->second->set(key, std::move(result))) return;
    core_.touch(*surface);
}

bool Calls::awaits(std::string_view call_id) const {
    const auto call = pending_.find(number_in(call_id));
    return call != pending_.end() && call->second.callee == Callee::agent;
}

void Calls::expect(const AgentCall& recorded) {
    const auto could_be = [&](const Pending& call) {
        return call.callee == Callee::agent && !call.is_expected && call.name == recorded.call.name;
    };
    auto found = std::ranges::find_if(
        pending_, [&](const auto& entry) { return could_be(entry.second) && entry.second.args == recorded.call.args; });
    // A recording has no secrets, so arguments may differ.
    if (found == pending_.end()) found = pending_.find(number_in(recorded.call_id));
    const bool is_found = found != pending_.end() && could_be(found->second);
    if (is_found) found->second.is_expected = true;
    expected_[recorded.call_id] = is_found ? found->first : 0;
}

bool Calls::settle(const FunctionResponse& response) {
    const auto expected = expected_.extract(response.call_id);
    const std::string call_id = expected ? call_id_of(expected.mapped()) : response.call_id;
    if (!awaits(call_id)) return false;
    finish(number_in(call_id), response.result);
    return true;
}

void Calls::collect() {
    const std::scoped_lock lock(mailbox_->mutex);
    for (auto& [number, result] : mailbox_->answers) finish(number, std::move(result));
    mailbox_->answers.clear();
}

void Calls::fail_where(const std::function<bool(const Pending&)>& applies, Code code, std::string_view cause) {
    // An answer that has been given counts, since its change has been made.
    collect();
    for (auto next = pending_.begin(); next != pending_.end();) {
        const auto& [number, call] = *next++;
        if (!applies(call)) continue;
        Error error{code, "The call to " + quote(call.name) + " " + std::string(cause) + "."};
        if (call.on_cancel) core_.later([on_cancel = call.on_cancel, error] { on_cancel(error); });
        finish(number, std::move(error));
    }
}

void Calls::expire(double now) {
    fail_where([now](const Pending& call) { return call.deadline <= now; }, Code::timeout, "had no answer in time");
}

void Calls::cancel(const std::string& surface_id) {
    fail_where([&](const Pending& call) { return call.surface_id == surface_id; }, Code::cancelled,
               "ended when its surface was deleted");
    answers_by_surface_.erase(surface_id);
}

void Calls::cancel_from(std::uint64_t caller) {
    fail_where([&](const Pending& call) { return call.caller == caller; }, Code::cancelled, "was stopped");
}

void Calls::cancel_all() {
    fail_where([](const Pending&) { return true; }, Code::cancelled, "ended with the client");
}

}  // namespace ima2ui::detail
