#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/value.hpp>

#include <functional>

namespace ima2ui::detail {

/// JSON that stands where a message should. Decoding tells whether it is one.
struct Envelope {
    Value value;
};

/// `{"click": …}`, `{"type": …}` or `{"set": …}`: something for the program to do as a user would. Or
/// `{"ima2ui": …}`: a note in a recording.
struct Step {
    Value value;
};

/// A run of text between messages, without the tags and fences around them.
struct Prose {
    std::string text;
};

struct StreamItem {
    std::variant<Envelope, Step, Prose, Diagnostic> what;
    /// Where it starts, from 1, and how long it was.
    std::size_t line = 0;
    std::size_t bytes = 0;
    /// With a Diagnostic: what could not be read, as a string, if it was kept.
    Value broken_text{};
};

using ItemSink = std::function<void(StreamItem)>;

}  // namespace ima2ui::detail
