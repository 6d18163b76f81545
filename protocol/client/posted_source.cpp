#include "protocol/client/posted_source.hpp"

#include "protocol/base/zone.hpp"
#include "protocol/client/core.hpp"

namespace ima2ui::detail {

PostedSource::PostedSource(Core& core)
    : StreamSource(core), reader_(read_options(HoldBack::nothing), [this, &core](StreamItem item) {
          push(decode(std::move(item), core.options));
      }) {}

bool PostedSource::post(std::string_view bytes) {
    IMA2UI_ZONE("ima2ui post");
    const std::scoped_lock reading(reader_mutex_);
    const std::size_t limit = core().options.limits.queued_bytes;
    const bool was_refusing = std::exchange(is_refusing_, queued_bytes() > limit);
    if (is_refusing_ && !was_refusing) {
        const Error full = limit_error("Messages arrive faster than they are applied, and post() refuses more for now",
                                       "queued_bytes", limit);
        queue().push_front({Arrival{Diagnostic{Severity::warning, full.code, full.message}}});
    }
    if (is_refusing_) return false;
    count_bytes(bytes.size());
    reader_.feed(bytes);
    return true;
}

void PostedSource::finish() {
    const std::scoped_lock reading(reader_mutex_);
    marks_ends_ = true;
    reader_.finish();
    push(Arrival{EndOfStream{}});
}

void PostedSource::take(Incoming incoming) {
    auto& arrival = std::get<Arrival>(incoming);
    if (reply().intercept(core(), arrival)) return;
    core().inbox().deferred_free().hold(core().state(), arrival);
    apply(core(), std::move(arrival));
}

}  // namespace ima2ui::detail
