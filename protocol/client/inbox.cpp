#include "protocol/client/inbox.hpp"

#include "protocol/client/language.hpp"

namespace ima2ui::detail {

ReplySetup reply_setup_for(const ClientOptions& options) {
    std::vector<CatalogDefinition> catalogs = options.catalogs;
    if (options.language) {
        const std::string& library_id = options.language->library().id();
        std::erase_if(catalogs, [&](const CatalogDefinition& catalog) { return catalog.id() == library_id; });
    }
    ReplySetup setup = ReplySetup::unagreed(std::move(catalogs), options.limits);
    if (options.language) {
        setup.statement_catalogs = {options.language->library()};
        setup.open_statements = options.language->block_reader();
    }
    return setup;
}

Inbox::Inbox(const ClientOptions& options)
    : options_(options),
      reader_({.setup = reply_setup_for(options), .hold_back = HoldBack::nothing, .surfaces = &surfaces_},
              [this](StreamItem item) { push(decode(std::move(item), options_)); }) {}

bool Inbox::post(std::string_view bytes) {
    const std::scoped_lock reading(reader_mutex_);
    {
        const std::scoped_lock lock(queue_mutex_);
        const std::size_t limit = options_.limits.queued_bytes;
        const bool was_refusing = std::exchange(is_refusing_, queued_bytes_ > limit);
        if (is_refusing_ && !was_refusing) {
            const Error full = limit_error(
                "Messages arrive faster than they are applied, and post() refuses more for now", "queued_bytes", limit);
            queue_.push_front({Diagnostic{Severity::warning, full.code, full.message}});
        }
        if (is_refusing_) return false;
    }
    bytes_posted_ += bytes.size();
    reader_.feed(bytes);
    return true;
}

void Inbox::finish() {
    const std::scoped_lock reading(reader_mutex_);
    marks_ends_ = true;
    reader_.finish();
    push({EndOfStream{}});
}

void Inbox::push(Arrival arrival) {
    // A flood of tiny messages or of errors costs memory too.
    arrival.bytes += sizeof(Arrival);
    const std::scoped_lock lock(queue_mutex_);
    queued_bytes_ += arrival.bytes;
    queue_.push_back(std::move(arrival));
}

std::optional<Arrival> Inbox::take() {
    if (reply.has_released()) return reply.take_released();
    const std::scoped_lock lock(queue_mutex_);
    if (queue_.empty()) return std::nullopt;
    Arrival next = std::move(queue_.front());
    queue_.pop_front();
    queued_bytes_ -= next.bytes;
    return next;
}

void Inbox::put_back(Arrival arrival) {
    const std::scoped_lock lock(queue_mutex_);
    queued_bytes_ += arrival.bytes;
    queue_.push_front(std::move(arrival));
}

std::size_t Inbox::queued_bytes() {
    const std::scoped_lock lock(queue_mutex_);
    return queued_bytes_;
}

bool Inbox::is_empty() {
    const std::scoped_lock lock(queue_mutex_);
    return queue_.empty() && !reply.has_released();
}

void Inbox::refresh_known_surfaces(const State& state) {
    const std::uint64_t version = surfaces_.version();
    if (is_empty()) surfaces_.refresh(state, version);
}

void Inbox::end_quiet_reply(Core& core) {
    if (!marks_ends_ && is_empty()) reply.end_if_quiet(core, bytes_posted_, deferred_free);
}

}  // namespace ima2ui::detail
