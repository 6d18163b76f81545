#pragma once

// The two sides of ReplySplitter: the readers of its blocks, and the sink that takes what they read.

#include <ima2ui/surface.hpp>

#include <algorithm>

#include "protocol/framing/json_scanner.hpp"

namespace ima2ui::detail {

using Problems = std::vector<Diagnostic>;

enum class RejectionCause : std::uint8_t { unreadable, invalid };

/// What sets a block off from the text around it.
enum class Marking : std::uint8_t { none, after_prose, fence, tag };

/// Where a piece of JSON stands.
struct JsonPlace {
    Marking marking = Marking::none;
    /// It could be an example in the model's words, so it counts only if it is plainly meant.
    bool may_be_prose = false;
};

/// Takes what is read from a reply.
class ReplySink {
public:
    virtual ~ReplySink() = default;

    /// The next part of a run of prose that began on `line`.
    virtual void text(std::string_view text, std::size_t line) = 0;
    /// Takes all of the messages, or none of them and says why.
    virtual Problems offer(std::span<const Value> messages, std::size_t line) = 0;
    /// False leaves it to the prose, which only `may_be_prose` allows.
    virtual bool take_json(const JsonScanner::Piece& piece, JsonPlace place) = 0;
    virtual void take_broken_json(JsonScanner::Fault fault, Marking marking) = 0;
    /// The reader goes on, so that it finds the end of the block.
    virtual void reject(RejectionCause cause, Problems problems) = 0;
    /// Something was mended or left out.
    virtual void warn(Diagnostic warning) = 0;
    virtual void end_block() = 0;
    /// All of the reply so far has turned out to be the model's reasoning.
    virtual void retract() = 0;
    /// The surface as the messages taken so far have left it, or null. Valid until the next call.
    virtual const Surface* find(std::string_view surface_id) const = 0;

    void offer_or_reject(const Value& message, std::size_t line) {
        if (Problems problems = offer({&message, 1}, line); !problems.empty())
            reject(RejectionCause::invalid, std::move(problems));
    }
};

/// How eagerly blocks are read.
struct Pace {
    /// What is known of a surface is handed on after each block, line or chunk. Only with `chunk` do the messages
    /// depend on where the text is cut, and only then is a JSON message handed on in parts.
    enum class Unit : std::uint8_t { block, line, chunk };

    Unit unit = Unit::block;
    /// The properties whose strings are shown while they are written.
    std::vector<std::string> progressive_keys{};

    bool is_streaming() const { return unit != Unit::block; }
    bool is_progressive(std::string_view key) const { return std::ranges::count(progressive_keys, key) > 0; }
};

/// Reads the statements of one block, in one notation.
class BlockReader {
public:
    /// `cut_off` is the end of the reply before the block's closing tag.
    enum class Ending : std::uint8_t { closed, cut_off };
    /// Whether the reply has had blocks that another reader has read, and that may have written data.
    enum class Company : std::uint8_t { alone, with_others };

    virtual ~BlockReader() = default;

    /// Consumes input up to a '<' or a backtick that stands outside strings.
    virtual void read(std::string_view& input) = 0;
    /// Takes such a character that turned out to begin no tag or fence.
    virtual void read_stray(char c) = 0;
    /// Asked at the start of a line: whether the last statement needs it.
    virtual bool is_within_statement() const = 0;
    /// There is no more input for now, so it hands on what it can.
    virtual void pause() = 0;
    /// The last statement is whole, and the input goes on at this line.
    virtual void skip_to(std::size_t line) = 0;
    virtual void finish(Ending ending) = 0;
    /// After `finish`: takes the context that was stored with the reply. False if it has no use for it.
    virtual bool restore(const Value& /*context*/, std::size_t /*line*/, Company /*company*/) { return false; }
};

}  // namespace ima2ui::detail
