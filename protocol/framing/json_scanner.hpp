#pragma once

#include <ima2ui/limits.hpp>

#include "protocol/base/json_reader.hpp"
#include "protocol/framing/markup.hpp"

namespace ima2ui::detail {

/// Where a reader is in its stream.
struct Position {
    std::size_t line = 1;
    /// The white space that begins the line, and whether nothing else has come on it yet.
    std::size_t indent = 0;
    bool is_line_blank = true;

    void advance(char c);
    void advance(std::string_view text);
};

/// Follows the brackets of one JSON value as it arrives, for JsonReader to parse. Each message in it, at whatever
/// depth, is handed on as soon as it closes, and a marker takes its place. So one bad message does not cost the others,
/// each has its own line, and no list of wrappers is needed. What remains at the end is handed on too.
class JsonScanner {
public:
    /// `lenient` mends what models get wrong: trailing commas, curly quotes, raw line breaks and tabs in strings,
    /// comments, a missing comma between messages, and a list of them that lacks its ']'.
    enum class Syntax : std::uint8_t { strict, lenient };

    /// A message whose meaning depends on the event around it. Its value is undefined if it is broken.
    struct Deferred {
        Value value{};
        std::size_t line = 0;
        std::size_t bytes = 0;
    };

    struct Piece {
        enum class Role : std::uint8_t { message, element, whole };
        /// An `element` stands in a list of messages or events without having a message's key.
        Role role = Role::whole;
        Value value{};
        std::string_view text{};
        std::size_t line = 0;
        bool begins_line = false;
        bool held_pieces = false;
        /// What was mended in it, or rounded.
        std::span<const Diagnostic> warnings{};
        /// Set for a piece of a list that is a member of this name.
        std::string_view list_key{};
        /// In the order of their markers in the value.
        std::span<const Deferred> deferred{};
        /// It is inside a member such as "reasoning".
        bool is_in_reasoning = false;
    };

    /// A message as far as it has come, with its slips mended. All is empty outside messages.
    struct OpenMessage {
        /// Such as "updateComponents".
        std::string_view kind{};
        std::string_view text{};
        std::size_t line = 0;
        /// While one of its components is open: the text up to their list's '[', and that of the component.
        std::string_view head{};
        std::string_view component{};
        std::size_t component_line = 0;
    };

    struct Fault {
        Diagnostic diagnostic;
        /// Empty if it is past a limit.
        std::string_view text{};
        OpenMessage message{};
    };

    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void on_piece(const Piece& piece) = 0;
        virtual void on_fault(Fault fault) = 0;
        /// A component of `updateComponents` has closed.
        virtual void on_component(const OpenMessage& message) = 0;
    };

    JsonScanner(const Limits& limits, Position& position, Listener& listener)
        : limits_(limits), position_(position), listener_(listener), reader_(limits.json_depth) {}

    void set_syntax(Syntax syntax) { is_lenient_ = syntax == Syntax::lenient; }
    /// Without this, `on_component` is not called.
    void tell_of_components() { tells_of_components_ = true; }
    /// With this, the messages within what may be an event of A2A, AG-UI or MCP come with that event.
    void defer_within_events() { defers_ = true; }

    bool is_open() const { return !open_.empty(); }
    OpenMessage open_message() const;
    /// True after a fault that lost track of the brackets, so that fragments of the value are still to come.
    bool take_derailed() { return std::exchange(derailed_, false); }
    /// Begins with a bracket unless it is open. Consumes up to where the value ends or breaks. False if it must see
    /// more input before it can consume what is left.
    bool scan(std::string_view& input, bool is_at_end);
    /// A fence, a tag or the end of the stream has come within the open value.
    void break_off();

private:
    /// In {"updateComponents": {"components": [{…}]}}, counted from the message.
    static constexpr std::size_t payload_depth = 2;
    static constexpr std::size_t component_depth = 3;

    struct Open {
        std::size_t start;
        std::size_t line;
        /// Its indent, if it begins its line.
        std::optional<std::size_t> indent;
        bool is_object;
        /// For an array: its objects are handed on, one by one.
        bool is_list = false;
        bool held_pieces = false;
        std::string key{};
    };

    struct OpenString {
        std::size_t start = 0;
        bool is_key = false;
        bool is_curly = false;
        bool is_escaped = false;
        /// Those that were mended. They go after the string, so that a later error is still found on its line.
        std::size_t line_breaks = 0;
    };

    struct OpenComment {
        std::string_view closer;
        /// It stays in the text, for the parser to refuse.
        bool is_kept = false;
    };

    /// Within a message, takes in one piece all that needs no decision, and leaves the rest to `scan`.
    void skim(std::string_view& input);
    bool may_be_sibling() const;
    bool is_in_component() const;
    bool is_deferring() const;
    /// The event around them is broken, so they stand alone.
    void release_deferred();
    /// These return false if they need more input to decide.
    bool scan_structure(std::string_view& input, Lookahead ahead);
    bool scan_comment(std::string_view& input, Lookahead ahead);
    bool scan_string(std::string_view& input, Lookahead ahead);
    bool scan_line_break(std::string_view& input, Lookahead ahead);
    void begin_string(std::string_view& input, std::size_t quote_size);
    void end_string(std::string_view& input, std::size_t quote_size);
    bool is_in_name() const;
    void read_key(std::string_view key);
    void consume(std::string_view& input, std::size_t count);
    bool open(char bracket, std::size_t start);
    bool close(char bracket);
    void mend(std::string_view what);
    void hand_on(const Open& closed, Piece::Role role);
    Diagnostic syntax_fault(std::string_view text, std::size_t line, const Error& error, bool is_message) const;
    void abandon(const std::optional<Error>& cause = std::nullopt);

    Limits limits_;
    Position& position_;
    Listener& listener_;
    JsonReader reader_;
    std::string text_;
    std::vector<Open> open_;
    /// The place in `open_` of the message being read.
    std::optional<std::size_t> message_;
    std::optional<OpenString> string_;
    std::optional<OpenComment> comment_;
    /// For the next piece.
    std::vector<Diagnostic> warnings_;
    std::vector<Deferred> deferred_;
    /// The last character outside strings that was not white space.
    char previous_ = 0;
    bool is_lenient_ = false;
    bool tells_of_components_ = false;
    bool defers_ = false;
    bool derailed_ = false;
};

}  // namespace ima2ui::detail
