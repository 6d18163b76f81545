#include "protocol/framing/reply_buffer.hpp"

namespace ima2ui::detail {

void ReplyBuffer::take(StreamItem item) {
    const auto* end = std::get_if<ReplyEnd>(&item.what);
    if (end == nullptr) {
        const bool is_held = policy_ == HoldBack::everything ? item.standing != Standing::settled || !held_.empty()
                                                             : policy_ == HoldBack::calls && item.waits_for_reply_end();
        return is_held ? held_.push_back(std::move(item)) : sink_(std::move(item));
    }
    std::vector<StreamItem> items = std::exchange(held_, {});
    if (*end == ReplyEnd::retracted)
        std::erase_if(items, [](const StreamItem& held) { return held.standing != Standing::settled; });
    if (policy_ != HoldBack::everything) sink_(std::move(item));
    for (StreamItem& held : items) {
        held.standing = Standing::settled;
        sink_(std::move(held));
    }
}

}  // namespace ima2ui::detail
