#pragma once

#include "src/inspector/model/write_index.hpp"
#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

/// What was written to the data models and which surfaces were deleted, so that a blank can be laid at the door of the
/// message that made it. It shares the values with those messages.
class History {
public:
    /// Lines must not go down.
    void add(const Happening& what, std::size_t line);
    /// Drops what came after this line.
    void truncate(std::size_t line);

    struct Culprit {
        std::size_t line = 0;
        /// Within the body of its message.
        std::string pointer;
        /// There was something at the path until then.
        bool has_removed = false;
    };
    /// The write that left nothing, or nothing to show, at a path. None if no write has covered it.
    std::optional<Culprit> who_blanked(std::string_view surface, const Pointer& path) const;
    /// The hint for a stream whose last message, or whose last surface, is a deletion.
    std::optional<Diagnostic> deletion(const State& state) const;
    /// A stream or a turn has ended, and no message has come since.
    bool has_ended() const { return !events_.empty() && events_.back().kind == Event::Kind::end; }

private:
    struct Event {
        enum class Kind : std::uint8_t { write, creation, deletion, other_message, end };

        Kind kind = Kind::write;
        std::size_t line = 0;
        Value surface{};
        Pointer path{};
        Value value{};
    };

    void push(Event event);

    std::vector<Event> events_;
    WriteIndex writes_;
};

}  // namespace ima2ui::inspector
