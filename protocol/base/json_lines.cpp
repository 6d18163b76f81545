#include "protocol/base/json_lines.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

std::size_t after_blanks(std::string_view json, std::size_t at) {
    return std::min(json.size(), json.find_first_not_of(" \t\r\n", at));
}

/// The comma, colon or closing bracket after the key or the value that starts here.
std::size_t end_of_json_value(std::string_view json, std::size_t at) {
    for (std::size_t depth = 0; at < json.size(); ++at) {
        const char sign = json[at];
        if (sign == '"') {
            for (++at; at < json.size() && json[at] != '"';) at += json[at] == '\\' ? 2 : 1;
        } else if (sign == '{' || sign == '[') {
            ++depth;
        } else if (sign == '}' || sign == ']' ? depth-- == 0 : depth == 0 && (sign == ',' || sign == ':')) {
            return at;
        }
    }
    return json.size();
}

struct JsonEntry {
    std::size_t start = 0;
    std::size_t value = 0;
};

/// Of two members with one key, the last counts.
std::optional<JsonEntry> find_json_entry(std::string_view json, std::size_t open, std::string_view segment) {
    if (open >= json.size() || (json[open] != '{' && json[open] != '[')) return std::nullopt;
    std::optional<JsonEntry> found;
    for (std::size_t index = 0, at = open; at < json.size() && (at == open || json[at] == ','); ++index) {
        JsonEntry entry{after_blanks(json, at + 1), after_blanks(json, at + 1)};
        bool is_wanted = array_index(segment) == index;
        if (json[open] == '{') {
            const std::size_t colon = end_of_json_value(json, entry.start);
            const Result<Value> key = parse_json(json.substr(entry.start, colon - entry.start));
            if (!key) break;
            is_wanted = *key == segment;
            entry.value = after_blanks(json, colon + 1);
        }
        if (is_wanted) found = entry;
        at = end_of_json_value(json, entry.value);
    }
    return found;
}

}  // namespace

std::size_t line_at(std::string_view text, std::size_t offset) {
    std::size_t line = 1;
    for (std::size_t i = 0; i < std::min(offset, text.size()); ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) ++line;
    }
    return line;
}

std::size_t line_of(std::string_view json, const Pointer& path) {
    const std::size_t start = after_blanks(json, json.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    JsonEntry place{start, start};
    for (std::size_t i = 0; i < path.size(); ++i) {
        const std::optional<JsonEntry> inner = find_json_entry(json, place.value, path[i]);
        if (!inner) break;
        place = *inner;
    }
    return line_at(json, place.start);
}

}  // namespace ima2ui::detail
