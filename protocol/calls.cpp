#include "protocol/calls.hpp"

#include <mutex>

#include "protocol/core.hpp"

namespace ima2ui::detail {
namespace {

constexpr std::string_view call_id_prefix = "call-";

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

Calls::Calls(Core& core) : core_(core), mailbox_(std::make_shared<Mailbox>()) {}

std::optional<std::uint64_t> Calls::begin(std::string name, std::string_view surface_id, bool is_remote, Reply done) {
    const std::size_t limit = core_.options.limits.pending_calls;
    const bool has_room = pending_.size() < limit;
    const std::uint64_t number = next_number_++;
    pending_.emplace(number, Pending{std::move(name), std::string(surface_id), is_remote,
                                     core_.now() + core_.options.call_timeout_seconds, std::move(done)});
    if (has_room) return number;
    finish(number, limit_error("Too many calls wait for an answer", "pending_calls", limit));
    return std::nullopt;
}

void Calls::finish(std::uint64_t number, Result<Value> result) {
    auto call = pending_.extract(number);
    if (call.empty() || !call.mapped().done) return;
    core_.later([done = std::move(call.mapped().done), result = std::move(result)] { done(result); });
}

void Calls::ask_agent(const Surface& surface, FunctionCall call, Reply done) {
    const auto number = begin(call.name, surface.id, true, std::move(done));
    if (!number) return;
    if (!is_v1(surface.dialect)) {
        return finish(*number,
                      Error{Code::invalid_function_call, "An agent of " + std::string(name_of(surface.dialect)) +
                                                             " cannot be called; that came with v1.0."});
    }
    core_.send({surface.dialect, surface.id,
                AgentCall{std::string(call_id_prefix) + std::to_string(*number), std::move(call)}});
}

void Calls::run_deferred(const FunctionDefinition& function, const Args& args, Reply done) {
    const auto number = begin(function.name, args.surface_id(), false, std::move(done));
    if (!number) return;
    function.deferred_body(args, [mailbox = std::weak_ptr(mailbox_), number = *number](Result<Value> result) {
        const auto open = mailbox.lock();
        if (!open) return;
        const std::scoped_lock lock(open->mutex);
        open->answers.emplace_back(number, std::move(result));
    });
}

Result<Value> Calls::answer(const Surface& surface, const std::string& key, const std::function<void(Reply)>& start) {
    auto& by_call = answers_by_surface_[surface.id].by_call;
    if (const auto known = by_call.find(key); known != by_call.end())
        return known->second.value_or(Result<Value>(nullptr));
    // Not remembered, so the binding asks again once an answer has made room.
    if (const std::size_t limit = core_.options.limits.pending_calls; pending_.size() >= limit) {
        return limit_error("Too many calls wait for an answer", "pending_calls", limit);
    }
    by_call.emplace(key, std::nullopt);
    start([this, id = surface.id, created = surface.created, key](Result<Value> result) {
        remember(id, created, key, std::move(result));
    });
    return nullptr;
}

void Calls::remember(const std::string& surface_id, std::uint64_t created, const std::string& key,
                     Result<Value> result) {
    Surface* surface = core_.find(surface_id);
    if (surface == nullptr || surface->created != created) return;
    Answers& answers = answers_by_surface_[surface_id];
    answers.by_call[key] = std::move(result);
    answers.oldest_first.push_back(key);
    // As many as a frame can show, so that no answer in use is forgotten and asked for again.
    if (answers.oldest_first.size() > core_.options.limits.frame_instances) {
        answers.by_call.erase(answers.oldest_first.front());
        answers.oldest_first.pop_front();
    }
    core_.touch(*surface);
}

bool Calls::awaits(std::string_view call_id) const {
    const auto call = pending_.find(number_in(call_id));
    return call != pending_.end() && call->second.is_remote;
}

bool Calls::settle(const FunctionResponse& response) {
    if (!awaits(response.call_id)) return false;
    finish(number_in(response.call_id), response.result);
    return true;
}

void Calls::collect() {
    const std::scoped_lock lock(mailbox_->mutex);
    for (auto& [number, result] : mailbox_->answers) finish(number, std::move(result));
    mailbox_->answers.clear();
}

void Calls::fail_where(const std::function<bool(const Pending&)>& applies, Code code, std::string_view cause) {
    for (auto next = pending_.begin(); next != pending_.end();) {
        const auto& [number, call] = *next++;
        if (applies(call))
            finish(number, Error{code, "The call to " + quote(call.name) + " " + std::string(cause) + "."});
    }
}

void Calls::expire(double now) {
    fail_where([now](const Pending& call) { return call.deadline <= now; }, Code::timeout, "had no answer in time");
}

void Calls::cancel(std::string_view surface_id) {
    fail_where([&](const Pending& call) { return call.surface_id == surface_id; }, Code::cancelled,
               "ended when its surface was deleted");
    if (const auto answers = answers_by_surface_.find(surface_id); answers != answers_by_surface_.end()) {
        answers_by_surface_.erase(answers);
    }
}

void Calls::cancel_all() {
    fail_where([](const Pending&) { return true; }, Code::cancelled, "ended with the client");
}

}  // namespace ima2ui::detail
