#pragma once

// The JSON that travels with A2UI messages without being one: a model's streamed completion, loose parts of A2A, and
// the steps of our own test streams. Whole exchanges of A2A, AG-UI and MCP have readers in framing/foreign.

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/value.hpp>

#include <vector>

namespace ima2ui::detail {

/// Stands in an envelope for a message that was handed on as soon as it closed.
inline constexpr std::string_view taken_message_marker = "@";
/// The same for one that is to be put back. It is a noncharacter, which no text is.
inline constexpr std::string_view deferred_message_marker = "\xEF\xB7\x90";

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

/// AG-UI names its events as in TEXT_MESSAGE_CONTENT.
bool is_event_name(std::string_view type);
/// Accepts both the current and the earlier name of A2UI's media type, in any case and with parameters.
bool is_a2ui_media_type(const Value& type);
/// Whether a text holds a message in JSON, or a block of Express or OpenUI Lang.
bool mentions_ui(std::string_view text);

/// Whether a key, a type or a role is one under which servers send a model's reasoning.
bool names_reasoning(std::string_view name);
/// The same of a part, a block or an event.
bool is_reasoning(const Value& value);

/// It has the key of a message from an agent.
bool is_message(const Value& value);
/// Empty if the message names none.
std::string surface_id_in(const Value& message);

bool is_step(const Value& value);
/// A step that only a test heeds: an expectation, or words to `say` to a live agent.
bool is_for_tests(const Value& value);
/// It is none, but only for a member that is misspelt or unknown.
bool resembles_step(const Value& value);
/// It has a version or names a surface, so it was meant as a message.
bool resembles_message(const Value& value);

Diagnostic holds_no_message(const Value& value, std::size_t line);
Diagnostic agent_failure(std::string_view cause, std::size_t line);

}  // namespace ima2ui::detail
