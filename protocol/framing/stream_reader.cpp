#include "protocol/framing/stream_reader.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/framing/foreign/foreign_reader.hpp"

namespace ima2ui::detail {
namespace {

bool opens_json(std::string_view text) {
    return text.starts_with("{\"") || text.starts_with("[{") || text.starts_with("{ ");
}

}  // namespace

StreamReader::StreamReader(ReadOptions options, ItemSink sink)
    : options_(std::move(options)),
      buffer_(options_.hold_back, std::move(sink)),
      own_memory_(options_.memory == nullptr ? std::make_unique<ForeignMemory>() : nullptr),
      stream_{options_.setup, options_.surfaces != nullptr ? *options_.surfaces : own_surfaces_, options_.unit,
              options_.is_endless},
      foreign_(std::make_unique<ForeignReader>(stream_, own_memory_ ? *own_memory_ : *options_.memory,
                                               [this](StreamItem item) { buffer_.take(std::move(item)); })) {
    stream_.foreign = foreign_.get();
    begin();
}

StreamReader::~StreamReader() = default;

std::string_view StreamReader::open_prose() const {
    const std::string_view speech = foreign_->open_prose();
    return speech.empty() && text_ ? text_->open_prose() : speech;
}

void StreamReader::begin() {
    text_.emplace(stream_, ItemCollector::Text::stream, [this](StreamItem item) { buffer_.take(std::move(item)); });
    events_.reset();
    line_ends_ = {};
    form_ = Form::undecided;
    line_.clear();
    headers_.clear();
    line_number_ = 1;
    has_had_text_ = follows_statement_ = false;
}

void StreamReader::feed(std::string_view bytes) {
    bytes = line_ends_.filter(bytes);
    while (!bytes.empty() && form_ == Form::undecided) bytes = find_form(bytes);
    if (bytes.empty()) return;
    if (form_ == Form::plain) text_->feed(bytes);
    if (form_ == Form::events) events_->feed(bytes);
}

std::string_view StreamReader::find_form(std::string_view bytes) {
    // A line is held no further than its first bracket, or than a message can be long.
    const std::size_t most = options_.setup.limits.message_bytes + 16;
    const std::string_view ahead = bytes.substr(0, most - line_.size());
    const std::size_t stop = ahead.find_first_of("\n{[");
    const std::string_view part = ahead.substr(0, stop == npos ? stop : stop + 1);
    line_ += part;
    std::size_t marks = 0;
    while (line_number_ == 1 && std::string_view(line_).substr(marks).starts_with(byte_order_mark)) {
        marks += byte_order_mark.size();
    }
    line_.erase(0, marks);

    if (line_number_ == 1 && (line_.starts_with("\xFF\xFE") || line_.starts_with("\xFE\xFF"))) {
        set_form(Form::unreadable);
        buffer_.take(
            {Diagnostic{.code = Code::invalid_json, .message = "The stream is UTF-16. Save it as UTF-8.", .line = 1},
             1});
    } else if (part.back() == '\n') {
        end_line();
    } else if (stop != npos || line_.size() == most) {
        set_form(line_.starts_with("data:") || (!has_had_text_ && is_event_header(line_)) ? Form::events : Form::plain);
    }
    return bytes.substr(part.size());
}

void StreamReader::end_line() {
    const bool may_be_events = !has_had_text_ || !headers_.empty() || line_.starts_with("event:");
    if (may_be_events && line_.starts_with("data:")) return set_form(Form::events);
    if (may_be_events && (is_event_header(line_) || (!headers_.empty() && line_ == "\n"))) {
        headers_ += std::exchange(line_, {});
        ++line_number_;
        // A quiet server sends comments without end.
        constexpr std::size_t most_held = 4096;
        if (headers_.size() > most_held) set_form(Form::events);
        return;
    }
    // Front matter or a block may have lines such as "event: …" of its own.
    const bool opens_block = line_.find("<a2ui") != npos || line_.find("<think") != npos;
    if (opens_block || (!has_had_text_ && trimmed(line_) == "---")) return set_form(Form::plain);
    has_had_text_ = has_had_text_ || !trimmed(line_).empty();
    text_->feed(std::exchange(headers_, {}));
    text_->feed(line_);
    line_.clear();
    ++line_number_;
}

void StreamReader::set_form(Form form) {
    form_ = form;
    const std::size_t held_lines = count_line_breaks(headers_);
    const std::string held = std::exchange(headers_, {}) + std::exchange(line_, {});
    if (form == Form::plain) text_->feed(held);
    if (form != Form::events) return;
    events_.emplace(EventReader::Mode::saved, options_.setup.limits.message_bytes,
                    [this](const ServerEvent& event) { take_event(event, events_->line_number); });
    events_->line_number = line_number_ - std::min(held_lines, line_number_ - 1);
    events_->feed(held);
}

void StreamReader::feed_event(std::string_view data) {
    for (std::size_t start = 0; start <= data.size();) {
        const std::string_view line = data.substr(start, data.find('\n', start) - start);
        take_event({start == 0 ? ServerEvent::Kind::data : ServerEvent::Kind::more_data, line}, line_number_++);
        start += line.size() + 1;
    }
    // The blank line after it.
    ++line_number_;
}

void StreamReader::take_event(const ServerEvent& event, std::size_t line) {
    if (event.kind != ServerEvent::Kind::stray_line && event.text == "[DONE]")
        return foreign_->end_speech(ReplyEnd::complete);
    if (event.kind == ServerEvent::Kind::failure) {
        foreign_->flush_speech();
        return buffer_.take(
            {Diagnostic{.code = Code::connection_failed, .message = std::string(event.text), .line = line}, line});
    }
    // Events may be whole messages or a model's tokens. Tokens are joined, and a whole message starts a line, which
    // ends a broken one before it.
    constexpr std::size_t longest_token = 16;
    const bool is_message = opens_json(event.text) && event.text.size() > longest_token;
    // Or each is a statement, without the end of its line.
    const bool is_statement = !is_message && line_start_at({event.text, true}).kind == LineStart::Kind::assignment;
    if (event.kind != ServerEvent::Kind::data || is_message || (is_statement && follows_statement_)) text_->feed("\n");
    follows_statement_ = is_statement && event.kind == ServerEvent::Kind::data && !leaves_markup_open(event.text) &&
                         std::ranges::count(event.text, '"') % 2 == 0;
    text_->begin_event(line);
    text_->feed(event.text);
}

void StreamReader::end_text() {
    read_rest(ReplyEnd::complete);
    begin();
}

void StreamReader::finish(ReplyEnd end) {
    read_rest(end);
    foreign_->finish(end);
    begin();
}

void StreamReader::read_rest(ReplyEnd end) {
    if (!line_.empty()) end_line();
    if (!headers_.empty()) set_form(headers_.ends_with("\n\n") && !has_had_text_ ? Form::events : Form::plain);
    if (events_) events_->finish();
    text_->finish(end);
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
