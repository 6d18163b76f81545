#include "protocol/inbox.hpp"

#include "protocol/tap.hpp"
#include "protocol/topology.hpp"

namespace ima2ui::detail {

Arrival decode(StreamItem item, const ClientOptions& options) {
    Arrival arrival{EndOfStream{}, item.line, item.bytes, std::move(item.broken_text)};
    if (auto* message = std::get_if<Envelope>(&item.what)) {
        arrival.what = decode(message->value, options.strict, options.limits);
        arrival.source = std::move(message->value);
        if (item.bytes >= LargeBlock::size) arrival.heap = LargeBlock::allocate();
    } else if (auto* prose = std::get_if<Prose>(&item.what)) {
        arrival.what = std::move(*prose);
    } else if (auto* problem = std::get_if<Diagnostic>(&item.what)) {
        arrival.what = std::move(*problem);
    } else {
        arrival.what =
            Diagnostic{.severity = Severity::warning,
                       .message = "This is a user's step, which only the ima2ui program plays. It is skipped.",
                       .line = item.line};
    }
    return arrival;
}

bool prepare(Core& core, Arrival& arrival, const Deadline& deadline, Litter& litter) {
    auto* decoded = std::get_if<Decoded>(&arrival.what);
    return decoded == nullptr || prepare(core, *decoded, arrival.line, deadline, litter);
}

void apply(Core& core, Arrival arrival) {
    for (Tap* tap : core.taps) tap->on_arrival(arrival);
    if (auto* decoded = std::get_if<Decoded>(&arrival.what)) {
        ++core.message_count;
        apply(core, std::move(*decoded), arrival.line);
    } else if (auto* problem = std::get_if<Diagnostic>(&arrival.what)) {
        const Surface* surface = core.find(problem->surface_id);
        core.report(std::move(*problem), surface != nullptr ? surface->dialect : core.latest_dialect);
    } else if (auto* prose = std::get_if<Prose>(&arrival.what)) {
        if (core.options.on_prose) core.later([&core, text = std::move(prose->text)] { core.options.on_prose(text); });
    } else {
        for (Surface& surface : core.state.surfaces) check_complete(core, surface);
    }
}

Inbox::Inbox(const ClientOptions& options)
    : options_(options),
      reader_(options.limits, [this](StreamItem item) { push(decode(std::move(item), options_)); }) {}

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
    reader_.feed(bytes);
    return true;
}

void Inbox::finish() {
    const std::scoped_lock reading(reader_mutex_);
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
    return queue_.empty();
}

}  // namespace ima2ui::detail
