#pragma once

#include <ima2ui/agent.hpp>

namespace ima2ui::agent {

using Problems = std::vector<Diagnostic>;

/// Takes what is read from a response.
class Sink {
public:
    virtual ~Sink() = default;

    virtual void text(std::string_view text) = 0;
    /// Takes all of the messages, or none of them and says why.
    virtual Problems offer(std::span<const Value> messages, std::size_t line) = 0;
    /// The reader goes on, so that it finds the end of the block.
    virtual void reject(Rejection::Cause cause, Problems problems) = 0;
    virtual void end_block() = 0;
    /// The surface as the messages taken so far have left it, or null.
    virtual const Surface* find(std::string_view surface_id) const = 0;

    void offer_or_reject(const Value& message, std::size_t line) {
        if (Problems problems = offer({&message, 1}, line); !problems.empty())
            reject(Rejection::Cause::invalid, std::move(problems));
    }
};

/// How eagerly blocks are read.
struct Pace {
    /// Hands on the parts of a message or a surface before it is whole.
    bool is_streaming = false;
    std::vector<std::string> progressive_keys{};
    /// Leaves JSON messages as they were written, even while streaming.
    bool keeps_json_whole = false;

    bool is_progressive(std::string_view key) const {
        for (const std::string& name : progressive_keys) {
            if (name == key) return true;
        }
        return false;
    }
};

/// Reads the inside of one block, in one format.
class BlockReader {
public:
    virtual ~BlockReader() = default;

    /// Consumes input up to a '<' or a backtick that stands outside strings and comments.
    virtual void read(std::string_view& input) = 0;
    /// Takes a '<' that turned out not to begin the closing tag.
    virtual void read_stray(char c) = 0;
    /// There is no more input for now, so it hands on what it can.
    virtual void pause() = 0;
    /// `is_cut_off` if the response ends before the closing tag.
    virtual void finish(bool is_cut_off) = 0;
};

}  // namespace ima2ui::agent
