#pragma once

#include <map>

#include "protocol/framing/known_surfaces.hpp"
#include "protocol/framing/reply_splitter.hpp"
#include "protocol/framing/stream_item.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {

class ForeignReader;

/// Makes stream items of one text. It checks nothing, so that a client can draw all that can be drawn. Another
/// protocol's JSON goes to a ForeignReader, which has collectors of its own for the text inside.
class ItemCollector final : ReplySink {
public:
    /// What the collectors of one stream have in common.
    struct Stream {
        const ReplySetup& setup;
        KnownSurfaces& surfaces;
        Pace::Unit unit = Pace::Unit::line;
        /// The stream has no turns, so the calls in its bare JSON have no end to wait for.
        bool is_endless = false;
        ForeignReader* foreign = nullptr;
        /// The bodies of `createSurface` since `AnswerSink::start_over`, by id.
        std::optional<std::map<std::string, Value>> created_anew{};
    };

    /// `speech` is what a model says in the events of a stream. A `document` is a string that holds messages.
    enum class Text : std::uint8_t { stream, speech, document };

    ItemCollector(Stream& stream, Text text, ItemSink sink);

    void feed(std::string_view bytes) { splitter_.feed(bytes); }
    /// What follows is the data of an event, on this line.
    void begin_event(std::size_t line);
    /// For a message that a program has written.
    void take_settled(const Value& message, std::size_t line, std::size_t bytes);
    /// Empty while it may be a broken line.
    std::string_view open_prose() const { return is_suspect() && !has_had_prose_ ? std::string_view() : prose_; }
    /// Hands on the prose so far.
    void flush_text();
    void finish(ReplyEnd end);

private:
    /// Among bare messages, text is more likely a broken line than the agent's words.
    bool is_suspect() const { return follows_bare_json_ && !is_event_stream_ && text_ == Text::stream; }
    void text(std::string_view text, std::size_t line) override;
    Problems offer(std::span<const Value> messages, std::size_t line) override;
    bool take_json(const JsonScanner::Piece& piece, JsonPlace place) override;
    void take_broken_json(JsonScanner::Fault fault, Marking marking) override;
    void reject(RejectionCause cause, Problems problems) override;
    void warn(Diagnostic warning) override;
    void end_block() override {}
    void retract() override;
    const Surface* find(std::string_view surface_id) const override;

    void begin_json(Marking marking, std::size_t bytes, std::size_t line);
    void begin_reply_part();
    void take_foreign(const JsonScanner::Piece& piece, const ForeignEnvelope& foreign);
    void hand_on(StreamItem item);
    void hand_on_message(const Value& message, std::size_t line, std::size_t bytes = 0, Value text = {});
    /// Deletes the surface that a message creates anew. False if the message is only a repeat.
    bool make_way_for(const Value& message, std::size_t line);
    void note_surface(const Value& message);
    void end_reply(ReplyEnd end);

    Stream& stream_;
    Text text_;
    ItemSink sink_;
    ReplySplitter splitter_;

    /// The run of prose so far, and its first line; after it has been handed on, its last.
    std::string prose_;
    std::size_t prose_line_ = 0;
    /// Of the items that are handed on next.
    Standing standing_ = Standing::retractable;
    /// Bare JSON since the last prose or block.
    std::size_t bare_bytes_ = 0;
    bool has_open_reply_ = false;
    /// What was known of the surfaces that the open reply has changed.
    std::map<std::string, std::optional<KnownSurfaces::Entry>> surfaces_before_;
    mutable Surface found_;
    bool is_event_stream_ = false;
    bool has_had_prose_ = false;
    /// The latest message stood outside any block, so that text after it is suspect.
    bool follows_bare_json_ = false;
};

}  // namespace ima2ui::detail
