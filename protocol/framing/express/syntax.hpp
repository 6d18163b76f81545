#pragma once

#include <ima2ui/limits.hpp>

#include "protocol/framing/reply_sink.hpp"

namespace ima2ui::detail::express {

struct Node {
    /// `skip` is `_`, and `check` is `?name(…)`.
    enum class Kind : std::uint8_t { literal, path, variable, skip, list, map, call, check };
    Kind kind = Kind::literal;
    /// The literal, the path without its `$`, or the name.
    Value value{};
    /// Its name as an argument, or its key in a map.
    Value key{};
    std::vector<Node> parts{};
};

struct Statement {
    /// `skip` for a call that stands alone.
    Node target;
    Node expression;
    std::size_t line = 0;
    std::size_t bytes = 0;
};

/// Appends the statements in a text without comments that starts on a line. After a fault it goes on at the next line
/// that looks like the start of one.
void parse(std::string_view text, std::size_t line, const Limits& limits, std::vector<Statement>& statements,
           Problems& faults);

/// The start of `name = Type("text` or of `$/path = "text`, whether the string has closed or not.
struct Opening {
    Node target;
    /// Undefined for data.
    Value type;
    Value keyword;
    std::string text;
};
std::optional<Opening> parse_opening(std::string_view text);

/// Words that cannot name a variable.
bool is_reserved(std::string_view word);

}  // namespace ima2ui::detail::express
