#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/value.hpp>

#include <functional>

namespace ima2ui::detail {

/// JSON that stands where a message should. Decoding tells whether it is one.
struct Envelope {
    Value value;

    /// It is a call or the answer to one, which cannot be taken back.
    bool is_call() const {
        return value["callRendererFunction"].is_defined() || value["agentFunctionResponse"].is_defined();
    }
};

/// `{"click": …}`, `{"type": …}` or `{"set": …}`: something for the program to do as a user would. Or an
/// expectation. Or `{"ima2ui": …}`: a note in a recording.
struct Step {
    Value value;
};

/// A run of text between messages, without the tags and fences around them.
struct Prose {
    std::string text;
    /// It is a piece, which continues the one before if that was a piece too.
    bool is_piece = false;
};

/// Some models are given the `<think>` by their server, and write only the `</think>`. So until a reply ends, all of
/// it may yet turn out to be reasoning.
enum class Standing : std::uint8_t {
    settled,
    /// Bare JSON, which is more likely a program's. It can be retracted, but its calls do not wait.
    retractable,
    /// It can be retracted, and its calls wait for the reply's end.
    in_reply,
};

/// What becomes of the items before it that are not settled.
enum class ReplyEnd : std::uint8_t {
    /// They stand, and their calls run.
    complete,
    /// They were reasoning.
    retracted,
    /// They stand, but their calls do not run.
    broken_off,
};

struct StreamItem {
    std::variant<Envelope, Step, Prose, Diagnostic, ReplyEnd> what;
    /// Where it starts, from 1, and how long it was.
    std::size_t line = 0;
    std::size_t bytes = 0;
    /// A string, if it was kept: what could not be read, or a message that spans several lines.
    Value text{};
    Standing standing = Standing::settled;

    bool waits_for_reply_end() const {
        const auto* envelope = standing == Standing::in_reply ? std::get_if<Envelope>(&what) : nullptr;
        return envelope != nullptr && envelope->is_call();
    }
};

using ItemSink = std::function<void(StreamItem)>;

}  // namespace ima2ui::detail
