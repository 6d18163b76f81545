#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/value.hpp>

#include <optional>
#include <vector>

namespace ima2ui::agent {

/// Reads a block of JSON messages as it arrives, each byte once, and can say at any time what it has so far.
///
/// It mends what models get wrong: trailing commas, curly quotes around strings, raw line breaks, and messages that
/// stand alone or without commas between them. The list around the messages is not kept, so depth 0 is a message.
class JsonParser {
public:
    class Listener {
    public:
        virtual ~Listener() = default;
        /// A value is complete, and is about to join the container at `depth() - 1`, if there is one.
        virtual void on_value(const Value& value, std::size_t line) = 0;
        /// Whether a raw line break in the string being read is a slip, as in an id, and not text.
        virtual bool is_name() const = 0;
    };

    JsonParser(Listener& listener, const Limits& limits, std::size_t line)
        : listener_(listener), limits_(limits), line_(line) {}

    /// Consumes input up to a '<' or a backtick outside strings, or up to a fault.
    void read(std::string_view& input);
    void fail_at(char found);
    /// It is a fault if anything is still open, but for the list after its last message.
    void finish();
    const std::optional<Diagnostic>& fault() const { return fault_; }

    std::size_t depth() const { return open_.size(); }
    /// The key whose value is being read in the container at a depth; empty in an array.
    std::string_view key(std::size_t depth) const { return open_[depth].key.string(); }
    /// What is complete of the container at a depth.
    const Value& contents(std::size_t depth) const { return open_[depth].contents; }
    std::size_t line_of(std::size_t depth) const { return open_[depth].line; }
    /// The string value that is being read, if one is.
    std::string_view open_string() const;
    /// The container at a depth with its brackets closed, and with `last` as the value that is being read.
    Value healed(std::size_t depth, Value last) const;
    /// The bytes of the message being read.
    std::size_t message_bytes() const { return message_bytes_; }

private:
    enum class Expect : std::uint8_t { value, key, colon, comma };
    enum class Token : std::uint8_t { none, string, curly_string, word };
    struct Open {
        Value contents;
        Value key;
        std::size_t line;
    };

    bool read_structure(std::string_view& input);
    void read_string(std::string_view& input);
    void read_escape(std::string_view& input);
    void read_word(std::string_view& input);
    void end_string(std::string_view text);
    void end_word();
    void open(char bracket);
    void close(char bracket);
    void add(Value value, std::size_t line);
    void fail(Code code, std::string message);
    std::string expectation() const;

    Listener& listener_;
    const Limits& limits_;
    std::vector<Open> open_;
    /// The string or the word being read, and an escape that is not yet whole.
    std::string text_;
    std::string escape_;
    Token token_ = Token::none;
    Expect expect_ = Expect::value;
    bool is_in_list_ = false;
    std::size_t line_;
    std::size_t message_bytes_ = 0;
    std::optional<Diagnostic> fault_;
};

}  // namespace ima2ui::agent
