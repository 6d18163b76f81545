#pragma once

#include <ima2ui/limits.hpp>

#include <functional>

#include "protocol/json_reader.hpp"

namespace ima2ui::detail {

/// Where a scanner is in its stream.
struct Position {
    std::size_t line = 1;
    /// The white space that begins the line, and whether nothing else has come on it yet.
    std::size_t indent = 0;
    bool is_line_blank = true;

    void advance(char c);
};

/// Follows the brackets of one JSON value as it arrives. Each message in it, at whatever depth, is parsed and handed
/// on as soon as it closes, and a marker takes its place. So one bad message does not cost the others, each has its
/// own line, and no list of wrappers is needed. What remains at the end is handed on too.
class JsonScanner {
public:
    enum class TaskPart : std::uint8_t { none, status, history };
    struct Piece {
        enum class Role : std::uint8_t { message, element, whole };
        /// An `element` stands in a list of messages or events without having a message's key.
        Role role;
        Value value;
        std::string_view text;
        /// Set for a message that was inside a member of this name.
        std::string_view list_key;
        TaskPart task_part;
        std::size_t line;
        bool held_pieces;
        const std::optional<std::string>& rounded_integer;
    };
    struct Fault {
        Diagnostic diagnostic;
        bool is_in_message;
        std::string_view text{};
    };
    static constexpr std::string_view marker = "@";

    JsonScanner(const Limits& limits, Position& position, std::function<void(const Piece&)> on_piece,
                std::function<void(Fault)> on_fault);

    bool is_open() const { return !open_.empty(); }
    /// True after a fault that lost track of the brackets, so that fragments of the value are still to come.
    bool take_derailed() { return std::exchange(derailed_, false); }
    /// Begins with a bracket unless it is open. Consumes up to where the value ends or breaks.
    void scan(std::string_view& input);
    /// The stream has ended.
    void finish();

private:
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

    /// Within a message, takes in one piece all that needs no decision, and leaves the rest to `scan`.
    void skim(std::string_view& input);
    bool may_be_sibling() const;
    void scan_string(std::string_view& input);
    void read_key(std::string_view key);
    bool open(char bracket, std::size_t start);
    bool close(char bracket);
    void hand_on(const Open& closed, Piece::Role role);
    void report_syntax(std::string_view text, std::size_t line, const Error& error, bool is_message);
    void abandon(const std::optional<Error>& cause = std::nullopt);

    Limits limits_;
    Position& position_;
    std::function<void(const Piece&)> on_piece_;
    std::function<void(Fault)> on_fault_;
    JsonReader reader_;
    std::string text_;
    std::vector<Open> open_;
    /// The place in `open_` of the message being read.
    std::optional<std::size_t> message_;
    /// The last character outside strings that was not white space.
    char previous_ = 0;
    std::optional<std::size_t> string_start_;
    bool is_key_ = false;
    bool is_escaped_ = false;
    bool derailed_ = false;
};

}  // namespace ima2ui::detail
