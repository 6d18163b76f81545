#include "protocol/client/deferred_free.hpp"

#include <chrono>
#include <cstdlib>
#include <tuple>

#include "protocol/base/value_storage.hpp"
#include "protocol/client/inbox.hpp"
#include "protocol/compile/component.hpp"

namespace ima2ui::detail {

double Deadline::clock() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// NOLINTBEGIN(*-no-malloc): only realloc stays in the heap of another thread.
LargeBlock LargeBlock::allocate() {
    LargeBlock block;
    block.memory_.reset(std::malloc(size));
    return block;
}

void LargeBlock::stir() {
    for (const std::size_t bytes : {std::size_t{1}, size}) {
        if (void* moved = memory_ ? std::realloc(memory_.get(), bytes) : nullptr) {
            std::ignore = memory_.release();
            memory_.reset(moved);
        }
    }
}

void LargeBlock::Free::operator()(void* memory) const { std::free(memory); }
// NOLINTEND(*-no-malloc)

void DeferredFree::hold(const State& state, Arrival& arrival) {
    constexpr std::size_t large_message = 4096;
    const auto* decoded = std::get_if<Decoded>(&arrival.what);
    if (decoded == nullptr) return;
    if (const Surface* surface = state.find(decoded->message.surface_id)) hold(*surface);
    if (arrival.bytes >= large_message) hold(decoded->message);
    if (arrival.heap) decoding_heap_ = std::move(arrival.heap);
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
    // The last frame's messages were freed as they were applied.
    if (std::exchange(last_held_, 0) != 0) decoding_heap_.stir();
    for (int count = 1; !pieces_.empty(); ++count) {
        if (count % between_looks_at_the_clock == 0) {
            decoding_heap_.stir();
            // An allocation also has glibc sort the merged blocks, which it puts off likewise.
            applying_heap_ = LargeBlock::allocate();
            if (deadline.has_passed()) return;
        }
        Value piece = std::move(pieces_.back());
        pieces_.pop_back();
        dismantle(std::move(piece), pieces_);
    }
}

}  // namespace ima2ui::detail
