#include "protocol/client/deferred_free.hpp"

#include "protocol/base/value_storage.hpp"
#include "protocol/client/arrival.hpp"
#include "protocol/compile/component.hpp"

namespace ima2ui::detail {

void DeferredFree::hold(const State& state, const Arrival& arrival) {
    constexpr std::size_t large_message = 4096;
    const auto* decoded = std::get_if<Decoded>(&arrival.what);
    if (decoded == nullptr) return;
    if (const Surface* surface = state.find(decoded->message.surface_id)) hold(*surface);
    if (arrival.bytes >= large_message) hold(decoded->message);
}

void DeferredFree::hold(const Surface& surface) {
    if (std::exchange(last_held_, surface.created) == surface.created) return;
    pieces_.push_back(surface.data_model);
    for (const Value& part : Component::storage(surface.components)) pieces_.push_back(part);
}

void DeferredFree::hold(const Message& message) {
    if (const auto* update = std::get_if<UpdateDataModel>(&message.body)) pieces_.push_back(update->value);
    if (const auto* update = std::get_if<UpdateComponents>(&message.body)) pieces_.push_back(update->components);
    if (const auto* create = std::get_if<CreateSurface>(&message.body)) {
        pieces_.insert(pieces_.end(), {create->components, create->data_model});
    }
}

void DeferredFree::sweep(const Deadline& deadline) {
    constexpr int between_looks_at_the_clock = 256;
    last_held_ = 0;
    for (int count = 1; !pieces_.empty(); ++count) {
        if (count % between_looks_at_the_clock == 0 && deadline.has_passed()) return;
        Value piece = std::move(pieces_.back());
        pieces_.pop_back();
        dismantle(std::move(piece), pieces_);
    }
}

}  // namespace ima2ui::detail
