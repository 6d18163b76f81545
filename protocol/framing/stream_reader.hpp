#pragma once

#include "protocol/framing/event_reader.hpp"
#include "protocol/framing/item_collector.hpp"
#include "protocol/framing/reply_buffer.hpp"

namespace ima2ui::detail {

struct ForeignMemory;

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
    /// The same, for the readers of one agent's turns.
    ForeignMemory* memory = nullptr;
};

/// Finds the messages in a stream, whatever container it was saved or sent in, and gives the same items wherever the
/// bytes are cut. An EventReader unwraps server-sent events, and a ReplySplitter reads the text.
class StreamReader {
public:
    StreamReader(ReadOptions options, ItemSink sink);
    ~StreamReader();
    StreamReader(const StreamReader&) = delete;
    StreamReader& operator=(const StreamReader&) = delete;

    const ReplySetup& setup() const { return options_.setup; }

    /// What an agent has said so far in the text that it is streaming. It comes as Prose once the text ends.
    std::string_view open_prose() const;

    void feed(std::string_view bytes);
    /// For the data of a server-sent event that the caller has read already.
    void feed_event(std::string_view data);
    /// Reads what is left of the text. What follows does not continue it, though the agent's answer may go on.
    void end_text();
    /// The same where the stream or the answer ends. It is then ready for another.
    void finish(ReplyEnd end = ReplyEnd::complete);

private:
    enum class Form : std::uint8_t { undecided, plain, events, unreadable };

    void begin();
    void read_rest(ReplyEnd end);
    /// Holds the bytes until they show the form, and gives those that it has not taken.
    std::string_view find_form(std::string_view bytes);
    void end_line();
    void set_form(Form form);
    void take_event(const ServerEvent& event, std::size_t line);

    ReadOptions options_;
    ReplyBuffer buffer_;
    KnownSurfaces own_surfaces_;
    std::unique_ptr<ForeignMemory> own_memory_;
    ItemCollector::Stream stream_;
    std::unique_ptr<ForeignReader> foreign_;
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
