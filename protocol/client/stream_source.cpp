#include "protocol/client/stream_source.hpp"

#include "protocol/client/core.hpp"

namespace ima2ui::detail {

ReplySetup reply_setup_for(const ClientOptions& options) {
    std::vector<CatalogDefinition> catalogs = options.catalogs;
    if (options.language) {
        const std::string& library_id = options.language->library().id();
        std::erase_if(catalogs, [&](const CatalogDefinition& catalog) { return catalog.id() == library_id; });
    }
    ReplySetup setup = ReplySetup::unagreed(std::move(catalogs), options.limits);
    setup.is_strict = options.strict;
    if (options.language) {
        setup.statement_catalogs = {options.language->library()};
        setup.open_statements = options.language->block_reader();
    }
    return setup;
}

StreamSource::StreamSource(Core& core) : Source(core.inbox()), core_(core), steps_(core.step_queue()) {}

bool StreamSource::push(Incoming incoming) {
    const auto* arrival = std::get_if<Arrival>(&incoming);
    const auto* item = std::get_if<StreamItem>(&incoming);
    const auto* aside = std::get_if<Aside>(&incoming);
    const std::size_t bytes = arrival != nullptr ? arrival->bytes
                              : item != nullptr  ? item->bytes
                              : aside != nullptr ? aside->text.size()
                                                 : 0;
    return queue_.push(std::move(incoming), bytes);
}

ReadOptions StreamSource::read_options(HoldBack hold_back) {
    return {.setup = steps_ != nullptr ? steps_->setup : reply_setup_for(core_.options),
            .hold_back = hold_back,
            .surfaces = &surfaces_};
}

bool StreamSource::step(const Deadline& deadline) {
    if (steps_ != nullptr && steps_->next) return false;
    if (std::optional<Arrival> call = reply_.take_released()) {
        take(std::move(*call));
        return true;
    }
    auto next = queue_.take();
    if (!next) return false;
    auto* arrival = std::get_if<Arrival>(&next->item);
    if (auto* item = std::get_if<StreamItem>(&next->item)) {
        steps_->next = std::move(*item);
    } else if (arrival != nullptr && !prepare(core_, *arrival, deadline)) {
        queue_.push_front(std::move(*next));
    } else {
        take(std::move(next->item));
    }
    return true;
}

void StreamSource::begin_frame() {
    if (reply_.is_open() && !awaits_end() && is_empty()) reply_.end_if_quiet(core_, bytes_received_);
}

void StreamSource::end_frame() {
    const std::uint64_t version = surfaces_.version();
    if (is_empty()) surfaces_.refresh(core_.state(), version);
}

}  // namespace ima2ui::detail
