#include "protocol/client/open_reply.hpp"

#include "protocol/client/core.hpp"

namespace ima2ui::detail {

bool OpenReply::intercept(Core& core, Arrival& arrival) {
    if (const auto* how = std::get_if<ReplyEnd>(&arrival.what)) {
        end(core, *how);
        return true;
    }
    const auto* decoded = std::get_if<Decoded>(&arrival.what);
    if (decoded == nullptr || arrival.standing == Standing::settled) return false;
    if (!Envelope{arrival.source}.is_call()) {
        undo_.remember(core.state(), decoded->message.surface_id);
        return false;
    }
    if (arrival.standing != Standing::in_reply) return false;
    if (const std::size_t limit = core.options.limits.pending_calls; calls_.size() >= limit) {
        const Error error =
            limit_error("This reply has too many calls, and this one is skipped", "pending_calls", limit);
        arrival.what = Diagnostic{.code = error.code, .message = error.message, .line = arrival.line};
        arrival.source = arrival.source.json();
        return false;
    }
    arrival.standing = Standing::settled;
    calls_.push_back(std::move(arrival));
    return true;
}

void OpenReply::end(Core& core, ReplyEnd how) {
    quiet_since_.reset();
    for (const auto& [id, before] : how == ReplyEnd::retracted ? undo_.undo(core) : undo_.forget()) {
        if (before) core.inbox().deferred_free().hold(*before);
    }
    for (Arrival& call : std::exchange(calls_, {})) {
        if (how == ReplyEnd::complete) {
            released_.push_back(std::move(call));
        } else if (how == ReplyEnd::broken_off) {
            core.tell_host({.severity = Severity::warning,
                            .code = Code::cancelled,
                            .message = "This call is not run, since its reply never ended.",
                            .line = call.line});
        }
    }
    released_count_ = released_.size();
}

void OpenReply::end_if_quiet(Core& core, std::size_t bytes_received) {
    const double now = core.clock().elapsed();
    if (std::exchange(bytes_received_, bytes_received) != bytes_received || !quiet_since_) quiet_since_ = now;
    if (now - *quiet_since_ >= quiet_seconds) end(core, ReplyEnd::complete);
}

std::optional<Arrival> OpenReply::take_released() {
    if (released_.empty()) return std::nullopt;
    Arrival call = std::move(released_.front());
    released_.pop_front();
    released_count_ = released_.size();
    return call;
}

}  // namespace ima2ui::detail
