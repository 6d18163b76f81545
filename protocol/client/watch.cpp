#include <ima2ui/watch.hpp>

#include "protocol/base/pointer.hpp"
#include "protocol/evaluate/language_rules.hpp"

namespace ima2ui {
namespace {

Value value_at(const State& state, std::string_view surface_id, const detail::Pointer& path) {
    const Surface* surface = state.find(surface_id);
    if (surface == nullptr) return {};
    return surface->language != nullptr ? surface->language->data_at(*surface, path)
                                        : detail::read(surface->data_model, path);
}

/// 0 if there is no such surface.
std::uint64_t revision_of(const State& state, std::string_view surface_id) {
    const Surface* surface = state.find(surface_id);
    return surface != nullptr ? surface->revision : 0;
}

}  // namespace

Value read(const State& state, std::string_view surface_id, std::string_view path) {
    return value_at(state, surface_id, detail::Pointer(path));
}

Subscription watch(Client& client, std::string surface_id, std::string_view path,
                   std::function<void(const Value&)> on_change) {
    const detail::Pointer pointer(path);
    Value last = value_at(client.state(), surface_id, pointer);
    std::uint64_t seen = revision_of(client.state(), surface_id);
    return client.subscribe([pointer, seen, surface_id = std::move(surface_id), last = std::move(last),
                             on_change = std::move(on_change)](const State& state) mutable {
        const std::uint64_t revision = revision_of(state, surface_id);
        if (std::exchange(seen, revision) == revision) return;
        const Value current = value_at(state, surface_id, pointer);
        if (std::exchange(last, current) != current) on_change(current);
    });
}

}  // namespace ima2ui
