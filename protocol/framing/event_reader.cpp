#include "protocol/framing/event_reader.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {
namespace {

bool names_keep_alive(std::string_view name) {
    return name == "ping" || name == "heartbeat" || name == "keepalive" || name == "keep-alive" || name == "keep_alive";
}

/// The words of an event named "error". Nothing if it is another protocol's, which has a reader for it.
std::optional<std::string> error_words(std::string_view data) {
    const Result<Value> value = parse_json(data);
    if (!value) return std::string(data);
    if (!examine(*value).failure.empty()) return std::nullopt;
    for (const Value& words : {(*value)["error"]["message"], (*value)["error"], (*value)["message"], *value}) {
        if (words.is_string()) return words.text();
    }
    return std::string(data);
}

}  // namespace

bool is_event_header(std::string_view line) {
    return line.starts_with("event:") || line.starts_with("id:") || line.starts_with("retry:") || line.starts_with(':');
}

void EventReader::feed(std::string_view bytes) {
    // Past the limit by more than the field's name.
    const std::size_t longest_line = max_bytes_ + 16;
    bytes = line_ends_.filter(bytes);
    while (!bytes.empty()) {
        const std::size_t end = std::min(bytes.find('\n'), bytes.size());
        if (mode_ == Mode::live && data_.size() + line_.size() + end > max_bytes_) is_oversized_ = true;
        line_ += bytes.substr(0, std::min(end, longest_line - line_.size()));
        if (end == bytes.size()) return;
        bytes.remove_prefix(end + 1);
        read_line(line_);
        line_.clear();
        ++line_number;
    }
}

void EventReader::finish() {
    if (!line_.empty()) read_line(line_);
    // Within a line, only JSON shows that it is whole.
    if (data_.empty() || !(line_.empty() || data_ == "[DONE]\n" || parse_json(data_))) return;
    line_.clear();
    end_event();
}

void EventReader::read_line(std::string_view line) {
    using EventKind = ServerEvent::Kind;
    if (line.empty()) return end_event();
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    const std::string_view field = line.substr(0, line.find(':'));
    std::string_view value = line.substr(std::min(line.size(), field.size() + 1));
    if (value.starts_with(' ')) value.remove_prefix(1);
    if (field == "event") {
        name_ = lowered(trimmed(value.substr(0, 64)));
        is_dropped_ = names_reasoning(name_) || names_keep_alive(name_);
    }
    if (field == "data" && is_dropped_) {
        has_field_ = true;
        return;
    }
    if (mode_ == Mode::saved) {
        if (is_event_header(line)) return;
        const bool continues = std::exchange(follows_data_, line.starts_with("data:"));
        hand_on(follows_data_ ? ServerEvent{continues ? EventKind::more_data : EventKind::data, value}
                              : ServerEvent{EventKind::stray_line, line});
        // Logs lose the blank line that would end the name's event.
        if (name_ == "error") name_.clear();
        return;
    }
    has_field_ = has_field_ || field == "data" || field == "event" || field == "id";
    if (field == "data" && !is_oversized_) data_.append(value) += '\n';
    if (field == "id" && value.find('\0') == npos) next_id_ = value;
    if (field == "retry") retry_seconds = parse_number(value).value_or(0) / 1000;
}

void EventReader::end_event() {
    has_field_ = follows_data_ = is_dropped_ = false;
    if (next_id_) last_id = *next_id_;
    const std::string data = std::exchange(data_, {});
    if (std::exchange(is_oversized_, false)) {
        sink_({ServerEvent::Kind::failure,
               limit_error("An event is too long and is skipped", "message_bytes", max_bytes_).message});
    } else if (!data.empty()) {
        hand_on({ServerEvent::Kind::data, std::string_view(data).substr(0, data.size() - 1)});
    }
    name_.clear();
}

void EventReader::hand_on(ServerEvent event) const {
    event.name = name_;
    if (name_ == mcp_endpoint_event && event.kind == ServerEvent::Kind::data) {
        return sink_({ServerEvent::Kind::failure,
                      "This is an MCP server with the deprecated HTTP+SSE transport, which is not spoken here. Use its "
                      "Streamable HTTP endpoint, which is usually /mcp, or start it as a child process.",
                      name_});
    }
    const std::optional<std::string> words = name_ == "error" ? error_words(event.text) : std::nullopt;
    if (!words) return sink_(event);
    sink_({ServerEvent::Kind::failure, agent_failure(*words, 0).message, name_});
}

}  // namespace ima2ui::detail
