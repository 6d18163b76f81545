#include <ima2ui/client.hpp>

#include "protocol/client/inbox.hpp"
#include "protocol/client/observer.hpp"

namespace ima2ui {
namespace {

Error no_such_surface(std::string_view id) {
    return {Code::integrity_error, "There is no surface " + detail::quote(id) + "."};
}

template <typename Callback>
Subscription enlist(std::vector<std::weak_ptr<const Callback>>& callbacks, Callback callback) {
    auto owned = std::make_shared<const Callback>(std::move(callback));
    callbacks.emplace_back(owned);
    return owned;
}

}  // namespace

Client::Client(ClientOptions options) : core_(std::make_unique<detail::Core>(std::move(options))) {}

Client::~Client() {
    // So that no query starts now.
    core_->has_statements = false;
    core_->calls.cancel_all();
    core_->host_guard.discard();
    core_->flush();
}

bool Client::post(std::string_view bytes) { return core_->inbox->post(bytes); }

void Client::finish() { core_->inbox->finish(); }

bool Client::update(std::optional<double> unix_time, double budget_seconds) {
    const detail::Deadline deadline(budget_seconds);
    core_->clock.set(unix_time);
    // Freeing comes first, so that a flood slows down instead of growing memory.
    detail::DeferredFree& deferred_free = core_->inbox->deferred_free;
    deferred_free.sweep(deadline);
    core_->inbox->end_quiet_reply(*core_);
    while (auto arrival = core_->inbox->take()) {
        if (!detail::prepare(*core_, *arrival, deadline, deferred_free)) {
            core_->inbox->put_back(std::move(*arrival));
            break;
        }
        if (core_->inbox->reply.intercept(*core_, *arrival, deferred_free)) continue;
        deferred_free.hold(core_->state, *arrival);
        detail::apply(*core_, std::move(*arrival));
        if (deadline.has_passed()) break;
    }
    core_->inbox->refresh_known_surfaces(core_->state);
    core_->calls.collect();
    core_->calls.expire(core_->clock.elapsed());
    core_->flush();
    return !core_->inbox->is_empty();
}

ProcessResult Client::process(const Value& input) {
    ProcessResult result;
    {
        // A function's body may call `process` in turn, or throw.
        const auto restore = [outer = core_->transcript](detail::Core* core) { core->transcript = outer; };
        const std::unique_ptr<detail::Core, decltype(restore)> guard(core_.get(), restore);
        core_->transcript = &result;
        detail::KnownSurfaces surfaces;
        const auto options = [&] {
            surfaces.refresh(core_->state, 0);
            return detail::ReadOptions{.setup = detail::reply_setup_for(core_->options), .surfaces = &surfaces};
        };
        detail::for_each_item(input, options, [this](detail::StreamItem item) {
            detail::apply(*core_, detail::decode(std::move(item), core_->options));
        });
    }
    core_->inbox->refresh_known_surfaces(core_->state);
    core_->flush();
    return result;
}

const State& Client::state() const { return core_->state; }

Counters Client::counters() const { return {core_->message_count, core_->error_count, core_->inbox->queued_bytes()}; }

Subscription Client::subscribe(std::function<void(const State&)> on_change) {
    return enlist(core_->subscribers, std::move(on_change));
}

Subscription Client::listen(std::function<void(const Outbound&)> on_message) {
    return enlist(core_->listeners, std::move(on_message));
}

std::optional<Error> Client::write(std::string_view surface_id, std::string_view path, Value value) {
    Surface* surface = core_->find(surface_id);
    if (surface == nullptr) return no_such_surface(surface_id);
    const detail::Pointer pointer = detail::Pointer() / detail::Pointer(path);
    for (detail::ClientObserver* observer : core_->observers) observer->on_write(*surface, pointer, value);
    auto error = core_->write(*surface, pointer, std::move(value));
    core_->flush();
    return error;
}

std::optional<Error> Client::dispatch(std::string_view surface_id, Action action) {
    const Surface* surface = core_->find(surface_id);
    if (surface == nullptr) return no_such_surface(surface_id);
    core_->send(*surface, std::move(action));
    core_->flush();
    return std::nullopt;
}

void Client::call_agent(std::string_view surface_id, FunctionCall call, Reply reply) {
    if (const Surface* surface = core_->find(surface_id)) {
        core_->calls.ask_agent(*surface, std::move(call), std::move(reply));
    } else if (reply) {
        core_->later([reply = std::move(reply), error = no_such_surface(surface_id)] { reply(error); });
    }
    core_->flush();
}

Value Client::capabilities(Dialect dialect, bool inline_catalogs) const {
    return core_->catalogs.capabilities(dialect, inline_catalogs);
}

Value Client::metadata(Dialect dialect) const { return core_->metadata(dialect); }

}  // namespace ima2ui
