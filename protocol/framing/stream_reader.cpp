#include "protocol/framing/stream_reader.hpp"

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

bool is_event_field(std::string_view line) {
    return line.starts_with("event:") || line.starts_with("id:") || line.starts_with("retry:") || line.starts_with(':');
}

bool opens_json(std::string_view text) {
    return text.starts_with("{\"") || text.starts_with("[{") || text.starts_with("{ ");
}

}  // namespace

StreamReader::StreamReader(ReadOptions options, ItemSink sink)
    : options_(std::move(options)),
      buffer_(options_.hold_back, std::move(sink)),
      stream_{options_.setup, options_.surfaces != nullptr ? *options_.surfaces : own_surfaces_, options_.unit,
              options_.is_endless} {
    begin();
}

void StreamReader::begin() {
    text_.emplace(stream_, ItemCollector::Text::stream, [this](StreamItem item) { buffer_.take(std::move(item)); });
    stream_.snapshot_surfaces.clear();
    line_ends_ = {};
    form_ = Form::undecided;
    line_.clear();
    line_number_ = 1;
    has_had_text_ = event_has_data_ = false;
}

void StreamReader::feed(std::string_view bytes) {
    bytes = line_ends_.filter(bytes);
    while (!bytes.empty() && form_ != Form::unreadable) {
        if (form_ == Form::plain) return text_->feed(bytes);
        // Enough of an oversized event is kept for the scanner to refuse it.
        const std::size_t most = options_.setup.limits.message_bytes + 16;
        // Until the form is known, a line is held no further than that, or than its first bracket.
        const std::string_view ahead = form_ == Form::events ? bytes : bytes.substr(0, most - line_.size());
        const std::size_t stop = form_ == Form::events ? ahead.find('\n') : ahead.find_first_of("\n{[");
        const std::string_view part = ahead.substr(0, stop == std::string_view::npos ? stop : stop + 1);
        bytes.remove_prefix(part.size());
        line_ += part.substr(0, most - std::min(most, line_.size()));
        std::size_t marks = 0;
        while (line_number_ == 1 && std::string_view(line_).substr(marks).starts_with(byte_order_mark)) {
            marks += byte_order_mark.size();
        }
        line_.erase(0, marks);

        if (line_number_ == 1 && (line_.starts_with("\xFF\xFE") || line_.starts_with("\xFE\xFF"))) {
            form_ = Form::unreadable;
            buffer_.take(
                {Diagnostic{
                     .code = Code::invalid_json, .message = "The stream is UTF-16. Save it as UTF-8.", .line = 1},
                 1});
        } else if (part.back() == '\n') {
            end_line();
        } else if (form_ == Form::undecided && (stop != std::string_view::npos || line_.size() == most)) {
            form_ =
                line_.starts_with("data:") || (!has_had_text_ && is_event_field(line_)) ? Form::events : Form::plain;
            if (form_ == Form::plain) text_->feed(std::exchange(line_, {}));
        }
    }
}

void StreamReader::end_line() {
    if (form_ == Form::undecided) {
        const bool opens_events = is_event_field(line_) || line_.starts_with("data:");
        // Front matter or a block may have lines such as "event: …" of its own.
        const bool opens_block = line_.find("<a2ui") != npos || line_.find("<think") != npos;
        if (opens_block || (!has_had_text_ && trimmed(line_) == "---")) form_ = Form::plain;
        if (opens_events && (!has_had_text_ || line_.starts_with("event:"))) form_ = Form::events;
        has_had_text_ = has_had_text_ || !trimmed(line_).empty();
    }
    if (form_ == Form::events) {
        read_event_line(line_);
    } else {
        text_->feed(line_);
    }
    line_.clear();
    ++line_number_;
}

void StreamReader::read_event_line(std::string_view line) {
    if (line.ends_with('\n')) line.remove_suffix(1);
    if (line.empty()) event_has_data_ = false;
    if (line.empty() || is_event_field(line)) return;
    const bool is_data = line.starts_with("data:");
    if (is_data) line.remove_prefix(line.starts_with("data: ") ? 6 : 5);
    if (is_data && line == "[DONE]") return text_->end_speech();
    // Events may be whole messages or a model's tokens. Tokens are joined, and a whole message starts a line, which
    // ends a broken one before it.
    constexpr std::size_t longest_token = 16;
    if (!is_data || event_has_data_ || (opens_json(line) && line.size() > longest_token)) text_->feed("\n");
    event_has_data_ = is_data;
    text_->begin_event(line_number_);
    text_->feed(line);
}

void StreamReader::finish(ReplyEnd end) {
    if (!line_.empty() && form_ != Form::unreadable) end_line();
    text_->finish(end);
    begin();
}

void for_each_item(const Value& input, const std::function<ReadOptions()>& options, const ItemSink& sink) {
    if (input.is_string()) {
        StreamReader reader(options(), sink);
        reader.feed(input.string());
        reader.finish();
    } else if (const Value& batch = input["messages"].is_array() ? input["messages"] : input; batch.is_array()) {
        for (const Value& envelope : batch.items()) sink({Envelope{envelope}});
    } else {
        sink({Envelope{input}});
    }
}

}  // namespace ima2ui::detail
