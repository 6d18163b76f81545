#pragma once

// One thing that happened to a client, as data that can be stored and done again.

#include "protocol/client/arrival.hpp"
#include "protocol/client/client_access.hpp"
#include "protocol/client/interaction.hpp"

namespace ima2ui::inspector {

using detail::EndOfStream;
using detail::Envelope;
using detail::Pointer;
using detail::Prose;
using detail::Step;

/// Text that stood where a message should, and could not be read.
struct Broken {
    Diagnostic problem;
    Value text;
};

/// A message that went to the agent while the recording was made, or the user's words as `{"text": …}`.
struct Sent {
    Value envelope;

    const Value& words() const { return envelope["text"]; }
};

/// The surfaces that there were before the recording starts, as `save_state` gives them.
struct Snapshot {
    Value state;
};

/// The host's write to a data model. An undefined value removes.
struct Write {
    Value surface;
    Pointer path;
    Value value;
};

/// What the user did to one component in one scope, or the result of a statement's call.
struct Gesture {
    enum class Kind : std::uint8_t { edit, view, trigger, result };

    Kind kind = Kind::edit;
    Value surface;
    Value component;
    Pointer scope;
    /// The property that was edited, the key of the view state, or the number of the component's action. A
    /// statement's action goes by its property.
    Value name{};
    Value value{};
    /// It changes the text of an obscured field.
    bool is_secret = false;
};

using Happening = std::variant<Envelope, Prose, Broken, Step, Gesture, Write, Sent, Snapshot, EndOfStream>;

struct Entry {
    Happening what;
    /// Where it starts in its stream, from 1; 0 if it came from no text.
    std::size_t line = 0;
    std::size_t bytes = 0;
    /// Seconds since 1970; 0 if that is not known.
    double time = 0;
    /// It happened in a host. What it caused there, such as a message to the agent, is in entries of its own.
    bool is_recorded = false;
    /// For a message that spans several lines: a string.
    Value text{};

    template <typename Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&what);
    }
};

/// The body of an envelope in either direction, and its key, such as "createSurface", which lives in the envelope.
struct Body {
    std::string_view key;
    Value value;
};
Body body_of(const Value& envelope);

/// It only lets a field show its failed checks.
bool is_touch(const Entry& entry);
/// Empty for a link, which changes nothing.
std::optional<Gesture> gesture_of(detail::Environment& environment, const Surface& surface,
                                  const detail::Interaction& interaction);
/// A component's scope in the row at `path`, or outside all rows for an empty one.
detail::Scope scope_at(detail::Environment& environment, const Surface& surface, const detail::Component& component,
                       const Pointer& path);
/// The line of a message on which a path within its body stands.
std::size_t line_of_part(std::size_t first_line, const Value& text, std::string_view path);
/// Where an edit goes in the data model, if the property is bound.
std::optional<Pointer> edited_path(Client& client, const Gesture& edit);

/// Does it to a client again. Problems and components carry `line`. A Step and a Sent do nothing here.
void replay(Client& client, const Happening& what, std::size_t line);
/// Resolves every surface, which shows up failing bindings and starts the calls that they make.
void evaluate_surfaces(Client& client);

}  // namespace ima2ui::inspector
