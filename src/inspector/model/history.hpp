#pragma once

#include <map>

#include "src/inspector/model/write_index.hpp"
#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

/// Without its last segment.
Pointer parent_of(const Pointer& path);

/// What was written to the data models and which surfaces were deleted, so that a blank can be laid at the door of the
/// message that made it. It shares the values with those messages.
class History {
public:
    /// Lines must not go down.
    void add(const Happening& what, std::size_t line);
    /// The message that was added last has changed nothing.
    void note_refusal();
    /// Drops what came after this line.
    void truncate(std::size_t line);

    struct Culprit {
        std::size_t line = 0;
        /// Within the body of its message.
        std::string pointer;
        std::size_t event = 0;
        /// It brought the object or the array that lacks it.
        bool has_holder = true;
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

    /// As of that many events.
    struct Verdict {
        std::size_t events = 0;
        std::optional<Culprit> culprit{};
    };

    void push(Event event);
    std::optional<Culprit> culprit_since(std::string_view surface, const Pointer& path, const Verdict& earlier) const;
    std::optional<Culprit> who_began(std::string_view surface, const Pointer& holder,
                                     const std::optional<Culprit>& since) const;

    std::vector<Event> events_;
    WriteIndex writes_;
    /// By surface and path, since a live window asks again after each write.
    mutable std::map<std::pair<std::string, std::string>, Verdict> verdicts_;
};

}  // namespace ima2ui::inspector
