#include <ima2ui/watch.hpp>

#include "protocol/client/core.hpp"

namespace ima2ui {
namespace {

/// 0 if there is no such surface.
std::uint64_t revision_of(const State& state, std::string_view surface_id) {
    const Surface* surface = state.find(surface_id);
    return surface != nullptr ? surface->revision : 0;
}

}  // namespace

Value read(const State& state, std::string_view surface_id, std::string_view path) {
    return detail::data_at(state, surface_id, detail::Pointer(path));
}

Subscription watch(Client& client, std::string surface_id, std::string_view path,
                   std::function<void(const Value&)> on_change) {
    const detail::Pointer pointer(path);
    Value last = detail::data_at(client.state(), surface_id, pointer);
    std::uint64_t seen = revision_of(client.state(), surface_id);
    return client.subscribe([pointer, seen, surface_id = std::move(surface_id), last = std::move(last),
                             on_change = std::move(on_change)](const State& state) mutable {
        const std::uint64_t revision = revision_of(state, surface_id);
        if (std::exchange(seen, revision) == revision) return;
        const Value current = detail::data_at(state, surface_id, pointer);
        if (std::exchange(last, current) != current) on_change(current);
    });
}

Subscription watch(Client& client, std::string surface_id, std::string_view path,
                   std::function<void(const Value&, const DataChange&)> on_change) {
    return detail::Core::of(client).changes().watch(std::move(surface_id), detail::Pointer(path), std::move(on_change));
}

Subscription make_read_only(Client& client, std::string surface_id, std::string_view path) {
    return detail::Core::of(client).read_only_paths().add(std::move(surface_id),
                                                          detail::Pointer() / detail::Pointer(path));
}

}  // namespace ima2ui
