#pragma once

// The JSON that travels with A2UI messages without being one: the events of AG-UI, the parts and tasks of A2A, the
// results of MCP, a model's streamed completion, and the steps of our own test streams.

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/value.hpp>

#include <vector>

namespace ima2ui::detail {

/// Stands in an envelope for a message that was handed on as soon as it closed.
inline constexpr std::string_view taken_message_marker = "@";

/// What such JSON holds. A model's reasoning is left out of it.
struct ForeignEnvelope {
    /// It is of a known protocol, so there is nothing to say if it carries no message.
    bool is_known = false;
    /// The next parts of what the agent says, which may hold blocks in turn; and whether they are the last.
    std::vector<Value> speech;
    bool ends_speech = false;
    /// Other strings that hold messages, such as a tool's result. Each is whole.
    std::vector<Value> documents;
    /// A failure that it tells of.
    std::string failure;
    /// What stands among its messages without being one.
    std::vector<Value> strays;
};

ForeignEnvelope examine(const Value& value);

/// Whether a key, a type or a role is one under which servers send a model's reasoning.
bool names_reasoning(std::string_view name);
/// The same of a part, a block or an event.
bool is_reasoning(const Value& value);

bool is_step(const Value& value);
/// It is none, but only for a member that is misspelt or unknown.
bool resembles_step(const Value& value);
/// It has a version or names a surface, so it was meant as a message.
bool resembles_message(const Value& value);

Diagnostic holds_no_message(const Value& value, std::size_t line);

}  // namespace ima2ui::detail
