#include "protocol/litter.hpp"

#include "protocol/component.hpp"
#include "protocol/value_storage.hpp"

namespace ima2ui::detail {

void Litter::hold(const Surface& surface) {
    if (std::exchange(last_held_, surface.created) == surface.created) return;
    pieces_.push_back(surface.data_model);
    for (const Value& part : Component::storage(surface.components)) pieces_.push_back(part);
}

void Litter::hold(const Message& message) {
    if (const auto* update = std::get_if<UpdateDataModel>(&message.body)) pieces_.push_back(update->value);
    if (const auto* update = std::get_if<UpdateComponents>(&message.body)) pieces_.push_back(update->components);
    if (const auto* create = std::get_if<CreateSurface>(&message.body)) {
        pieces_.insert(pieces_.end(), {create->components, create->data_model});
    }
}

void Litter::sweep(Clock::time_point deadline) {
    constexpr int between_looks_at_the_clock = 128;
    last_held_ = 0;
    for (int count = 1; !pieces_.empty(); ++count) {
        if (count % between_looks_at_the_clock == 0 && Clock::now() >= deadline) return;
        Value piece = std::move(pieces_.back());
        pieces_.pop_back();
        dismantle(std::move(piece), pieces_);
    }
}

}  // namespace ima2ui::detail
