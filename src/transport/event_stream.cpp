#include "src/transport/event_stream.hpp"

#include <ima2ui/json.hpp>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::transport {

void EventStream::feed(std::string_view bytes) {
    while (!bytes.empty()) {
        if (std::exchange(follows_return_, false) && bytes[0] == '\n') {
            bytes.remove_prefix(1);
            continue;
        }
        const std::size_t end = std::min(bytes.find_first_of("\r\n"), bytes.size());
        is_oversized_ = is_oversized_ || data_.size() + line_.size() + end > link_.limits().message_bytes;
        // Of an oversized event it is enough to know which lines are blank.
        if (!is_oversized_ || line_.empty()) line_ += bytes.substr(0, end);
        if (end == bytes.size()) return;
        follows_return_ = bytes[end] == '\r';
        bytes.remove_prefix(end + 1);
        end_line();
        line_.clear();
    }
}

void EventStream::finish() {
    const bool is_line_whole = line_.empty();
    const std::string rest = line_;
    if (!is_line_whole) end_line();
    line_.clear();
    // Within a line, only JSON shows that it is whole.
    const bool is_whole = !data_.empty() && (is_line_whole || data_ == "[DONE]\n" || parse_json(data_));
    if (is_whole) return end_line();
    line_ = rest;
}

void EventStream::end_line() {
    if (line_.empty()) {
        has_field_ = false;
        if (next_id_) last_id = *next_id_;
        const std::string data = std::exchange(data_, {});
        if (std::exchange(is_oversized_, false)) {
            link_.report_loss(detail::limit_error("An event is too long and is skipped", "message_bytes",
                                                  link_.limits().message_bytes)
                                  .message);
        } else if (!data.empty()) {
            on_event_(std::string_view(data).substr(0, data.size() - 1));
        }
        return;
    }
    std::string_view line = line_;
    if (line.starts_with(detail::byte_order_mark)) line.remove_prefix(detail::byte_order_mark.size());
    const std::string_view field = line.substr(0, line.find(':'));
    std::string_view value = line.substr(std::min(line.size(), field.size() + 1));
    if (value.starts_with(' ')) value.remove_prefix(1);
    has_field_ = has_field_ || field == "data" || field == "event" || field == "id";
    if (field == "data" && !is_oversized_) data_.append(value) += '\n';
    if (field == "id" && value.find('\0') == std::string_view::npos) next_id_ = value;
    if (field == "retry") retry_seconds = detail::parse_number(value).value_or(0) / 1000;
}

}  // namespace ima2ui::transport
