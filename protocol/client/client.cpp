#include <ima2ui/client.hpp>

#include "protocol/client/core.hpp"
#include "protocol/wire/data_model.hpp"

namespace ima2ui {
namespace {

Error no_such_surface(std::string_view id) {
    return {Code::integrity_error, "There is no surface " + detail::quote(id) + "."};
}

}  // namespace

Client::Client(const ClientOptions& options) : core_(std::make_unique<detail::Core>(options)) {}

Client::~Client() { core_->close(); }

bool Client::post(std::string_view bytes) { return core_->posted().post(bytes); }

void Client::finish() { core_->posted().finish(); }

bool Client::update(std::optional<double> unix_time, double budget_seconds) {
    core_->set_time(unix_time);
    return core_->update(budget_seconds);
}

ProcessResult Client::process(const Value& input) {
    ProcessResult result = core_->gather([&] {
        detail::KnownSurfaces surfaces;
        const auto options = [&] {
            surfaces.refresh(core_->state(), 0);
            return detail::ReadOptions{.setup = detail::reply_setup_for(core_->options), .surfaces = &surfaces};
        };
        detail::for_each_item(input, options, [this](detail::StreamItem item) {
            detail::apply(*core_, detail::decode(std::move(item), core_->options));
        });
    });
    core_->posted().end_frame();
    core_->flush();
    return result;
}

const State& Client::state() const { return core_->state(); }

Counters Client::counters() const { return core_->counters(); }

std::optional<SurfaceCounters> Client::counters(std::string_view surface_id) const {
    const Surface* surface = state().find(surface_id);
    if (surface == nullptr) return std::nullopt;
    const auto bytes_of = [](const Value& value) { return static_cast<std::size_t>(detail::size_of(value).bytes); };
    SurfaceCounters held{surface->components.size(), bytes_of(surface->statements), bytes_of(surface->data_model),
                         bytes_of(surface->ui_state) + bytes_of(surface->program)};
    const Value ids = surface->components.ids();
    for (const Value& id : ids.items()) held.component_bytes += bytes_of(surface->components.source(id.string()));
    return held;
}

Subscription Client::subscribe(std::function<void(const State&)> on_change) {
    return core_->subscribe(std::move(on_change));
}

Subscription Client::listen(std::function<void(const Outbound&)> on_message) {
    return core_->listen(std::move(on_message));
}

std::optional<Error> Client::write(std::string_view surface_id, std::string_view path, Value value) {
    Surface* surface = core_->find(surface_id);
    if (surface == nullptr) return no_such_surface(surface_id);
    const detail::Pointer pointer = detail::Pointer() / detail::Pointer(path);
    for (detail::ClientObserver* observer : core_->observers()) observer->on_write(*surface, pointer, value);
    core_->changes().set_author(Author::host);
    auto error = core_->write(*surface, pointer, std::move(value), std::nullopt);
    core_->flush();
    return error;
}

std::optional<Error> Client::dispatch(std::string_view surface_id, Action action) {
    const Surface* surface = core_->find(surface_id);
    if (surface == nullptr) return no_such_surface(surface_id);
    if (auto error = core_->missing_listener(*surface)) return error;
    core_->send(*surface, std::move(action));
    core_->flush();
    return std::nullopt;
}

void Client::call_agent(std::string_view surface_id, FunctionCall call, Reply reply) {
    if (const Surface* surface = core_->find(surface_id)) {
        core_->ask_agent(*surface, std::move(call), std::move(reply));
    } else if (reply) {
        core_->later([reply = std::move(reply), error = no_such_surface(surface_id)] { reply(error); });
    }
    core_->flush();
}

std::vector<Approval> Client::approvals() const { return core_->calls().approvals(); }

bool Client::allow(std::uint64_t approval_id) {
    const bool was_waiting = core_->calls().allow(approval_id);
    core_->flush();
    return was_waiting;
}

bool Client::deny(std::uint64_t approval_id) {
    const bool was_waiting = core_->calls().deny(approval_id);
    core_->flush();
    return was_waiting;
}

Value Client::capabilities(Dialect dialect, bool inline_catalogs) const {
    return core_->catalogs.capabilities(dialect, inline_catalogs);
}

Value Client::metadata(Dialect dialect) const { return core_->metadata(dialect); }

}  // namespace ima2ui
