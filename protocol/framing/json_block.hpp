#pragma once

#include "protocol/framing/message_preview.hpp"
#include "protocol/framing/prose_filter.hpp"

namespace ima2ui::detail {

/// Reads the JSON values of a reply, one after the other, and gives their pieces to the sink. Within tags and fences,
/// where a model writes, it mends the usual slips. A value that the sink does not want goes back to the prose.
class JsonBlock final : JsonScanner::Listener {
public:
    /// What becomes of a value that is not plainly meant as A2UI.
    enum class Otherwise : std::uint8_t {
        report,
        /// It is prose unless it is broken: it could be a step, or a line of the stream.
        prose_if_valid,
        prose,
        /// It is a fragment of a broken value.
        drop,
    };

    JsonBlock(const ReplySetup& setup, ReplySink& sink, const Pace& pace, Position& position, ProseFilter& prose);

    void defer_within_events() { scanner_.defer_within_events(); }

    /// The input of the next `read` starts with a bracket.
    void begin(Marking marking, Otherwise otherwise);
    bool is_open() const { return scanner_.is_open(); }
    /// Consumes up to where the value ends or breaks. False if it needs more input to go on.
    bool read(std::string_view& input, bool is_at_end);
    void pause();
    /// The reply has ended within the open value.
    void finish();

    /// Of the latest value: the sink took some of it, or a fault.
    bool was_taken() const { return was_taken_; }
    /// It was `[]`.
    bool was_empty() const { return was_empty_; }
    /// It broke off, so that fragments of it are still to come.
    bool was_derailed() const { return was_derailed_; }

private:
    void on_piece(const JsonScanner::Piece& piece) override;
    void on_fault(JsonScanner::Fault fault) override;
    void on_component(const JsonScanner::OpenMessage& message) override;
    void note_taken();
    void end_value();

    ReplySink& sink_;
    Position& position_;
    ProseFilter& prose_;
    JsonScanner scanner_;
    std::optional<MessagePreview> preview_;

    // Of the latest value:
    Marking marking_ = Marking::none;
    Otherwise otherwise_ = Otherwise::report;
    std::size_t line_ = 0;
    /// As it was written, while it may be prose.
    std::string written_;
    /// About the first item of a list that was passed over. It is told if a later item is a message.
    std::optional<Diagnostic> passed_over_;
    bool was_taken_ = false;
    bool was_empty_ = false;
    bool was_derailed_ = false;
};

}  // namespace ima2ui::detail
