#include "protocol/client/inbox.hpp"

#include <algorithm>
#include <limits>

#include "protocol/base/counted.hpp"

namespace ima2ui::detail {

Source::Source(Inbox& inbox) : inbox_(inbox) { inbox_.sources_.push_back(this); }

Source::~Source() { std::erase(inbox_.sources_, this); }

void Inbox::drain(const Deadline& deadline) {
    if (drains_ > 0) return;
    const Counted draining(drains_);
    ++frame_count_;
    // Freeing comes first, so that a flood slows down instead of growing memory.
    deferred_free_.sweep(deadline);
    for (Source* source : sources_) source->begin_frame();
    for (std::size_t idle = 0; idle < sources_.size();) {
        next_ = (next_ + 1) % sources_.size();
        idle = sources_[next_]->step(deadline) ? 0 : idle + 1;
        if (idle == 0 && deadline.has_passed()) break;
    }
    announce_surfaces();
}

void Inbox::announce_surfaces() {
    for (Source* source : sources_) source->end_frame();
}

void Inbox::drain(Source& source) {
    if (drains_ > 0) return;
    const Counted draining(drains_);
    const Deadline never(std::numeric_limits<double>::infinity());
    while (source.step(never)) {
    }
}

bool Inbox::has_work() const { return drains_ == 0 && !std::ranges::all_of(sources_, &Source::is_empty); }

}  // namespace ima2ui::detail
