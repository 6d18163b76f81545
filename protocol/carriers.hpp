#pragma once

// The JSON that travels with A2UI messages without being one: the events of AG-UI, the parts and tasks of A2A, the
// results of MCP, a model's streamed completion, and the steps of our own test streams.

#include <ima2ui/value.hpp>

#include <vector>

namespace ima2ui::detail {

struct Carrier {
    /// It is of a known protocol, so there is nothing to say if it carries no message.
    bool is_known = false;
    /// What the agent said in it, which may hold messages in turn.
    std::vector<Value> texts;
    /// A failure that it tells of.
    std::string failure;
    /// What stands among its messages without being one.
    std::vector<Value> strays;
};

Carrier examine(const Value& value);

bool is_step(const Value& value);
/// It has a version or names a surface, so it was meant as a message.
bool resembles_message(const Value& value);

}  // namespace ima2ui::detail
