#pragma once

#include "protocol/framing/event_reader.hpp"
#include "protocol/framing/item_collector.hpp"
#include "protocol/framing/reply_buffer.hpp"

namespace ima2ui::detail {

struct ReadOptions {
    /// Without catalogs, only JSON is read.
    ReplySetup setup{};
    HoldBack hold_back = HoldBack::everything;
    /// With `line`, each statement of Express is a message, and so has a line, of its own where it can.
    Pace::Unit unit = Pace::Unit::line;
    /// The stream has no turns, so the calls in its bare JSON do not wait for its end.
    bool is_endless = false;
    /// Must outlive the reader. Without it, there are only the surfaces that the reader has seen created.
    KnownSurfaces* surfaces = nullptr;
};

/// Finds the messages in a stream, whatever container it was saved or sent in, and gives the same items wherever the
/// bytes are cut. An EventReader unwraps server-sent events, and a ReplySplitter reads the text.
class StreamReader {
public:
    StreamReader(ReadOptions options, ItemSink sink);
    StreamReader(const StreamReader&) = delete;
    StreamReader& operator=(const StreamReader&) = delete;

    void feed(std::string_view bytes);
    /// For the data of a server-sent event that the caller has read already.
    void feed_event(std::string_view data);
    /// Reads what is left, and is then ready for another stream.
    void finish(ReplyEnd end = ReplyEnd::complete);

private:
    enum class Form : std::uint8_t { undecided, plain, events, unreadable };

    void begin();
    /// Holds the bytes until they show the form, and gives those that it has not taken.
    std::string_view find_form(std::string_view bytes);
    void end_line();
    void set_form(Form form);
    void take_event(const ServerEvent& event, std::size_t line);

    ReadOptions options_;
    ReplyBuffer buffer_;
    KnownSurfaces own_surfaces_;
    ItemCollector::Stream stream_;
    std::optional<ItemCollector> text_;
    std::optional<EventReader> events_;
    LineEnds line_ends_;
    Form form_ = Form::undecided;
    std::string line_;
    /// Lines such as "event: …", which are prose unless data follows them.
    std::string headers_;
    std::size_t line_number_ = 1;
    bool has_had_text_ = false;
    bool follows_statement_ = false;
};

/// The items of a message, an array of them, `{"messages": […]}`, or a string of stream text. `options` is asked only
/// for a string.
void for_each_item(const Value& input, const std::function<ReadOptions()>& options, const ItemSink& sink);

}  // namespace ima2ui::detail
