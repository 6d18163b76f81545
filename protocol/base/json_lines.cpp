#include "protocol/base/json_lines.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"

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

/// In v0.8 a component's properties stand within {"component": {TYPE: …}}.
std::optional<JsonEntry> find_wrapped_entry(std::string_view json, std::size_t open, std::string_view segment) {
    const std::optional<JsonEntry> wrapper = find_json_entry(json, open, "component");
    if (!wrapper || json[wrapper->value] != '{') return std::nullopt;
    return find_json_entry(json, after_blanks(json, end_of_json_value(json, wrapper->value + 1) + 1), segment);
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
        std::optional<JsonEntry> inner = find_json_entry(json, place.value, path[i]);
        if (!inner) inner = find_wrapped_entry(json, place.value, path[i]);
        if (!inner) break;
        place = *inner;
    }
    return line_at(json, place.start);
}

std::size_t line_in_message(std::string_view message, std::string_view path) {
    if (path.empty()) return 1;
    // The body is the member that is an object.
    for (std::size_t at = after_blanks(message, 0); at < message.size() && message[at] != '}';) {
        const std::size_t value = after_blanks(message, end_of_json_value(message, at + 1) + 1);
        if (value < message.size() && message[value] == '{')
            return line_at(message, value) + line_of(message.substr(value), Pointer(path)) - 1;
        at = end_of_json_value(message, value);
    }
    return 1;
}

std::string explain_broken_json(std::string_view text, std::size_t offset) {
    const auto at_line = [&](std::size_t at, std::string_view sentence) {
        return "Line " + std::to_string(line_at(text, at)) + ": " + std::string(sentence);
    };
    // The parser stops at the end of the token that it cannot use, so this finds the start of that one.
    std::string closers;
    std::size_t token = 0;
    std::size_t previous = 0;
    char before = 0;
    std::size_t at = after_blanks(text, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    if (at == text.size()) return at_line(at, "There is no JSON here.");
    for (; at < text.size(); at = after_blanks(text, at)) {
        token = at++;
        if (text[token] == '"') {
            while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
            if (at >= text.size() || text[at] != '"') return at_line(token, "This text lacks its closing quote.");
            ++at;
        } else if (std::string_view("{}[],:").find(text[token]) == std::string_view::npos) {
            at = std::min(text.size(), text.find_first_of("{}[],: \t\r\n\"", at));
        }
        const bool is_value = std::string_view("{[,:").find(text[token]) == std::string_view::npos;
        const bool is_closer = text[token] == '}' || text[token] == ']';
        if (at > offset || (is_value && !is_closer && !parse_json(text.substr(token, at - token)))) break;
        if (text[token] == '{' || text[token] == '[') closers += text[token] == '{' ? '}' : ']';
        if (is_closer && !closers.empty()) closers.pop_back();
        before = text[previous = token];
        token = text.size();
    }
    if (token == text.size())
        return at_line(previous, closers.empty() ? "It ends too soon."
                                                 : std::string("It ends before its closing ") + closers.back() + ".");
    const char sign = text[token];
    const bool follows_value = before != 0 && std::string_view("{[,:").find(before) == std::string_view::npos;
    if (sign == '\'') return at_line(token, "Text stands in double quotes, not single ones.");
    if (sign == '/' || sign == '#') return at_line(token, "JSON has no comments.");
    if (closers.empty() && before != 0) return at_line(token, "There is more after the end.");
    if ((sign == '}' || sign == ']') && before == ',')
        return at_line(previous, "Remove the comma after the last item.");
    if ((sign == '}' || sign == ']') && !closers.ends_with(sign) && !closers.empty())
        return at_line(token, std::string("A ") + closers.back() + " must come before this " + sign + ".");
    if (std::string_view("}],:").find(sign) != std::string_view::npos)
        return at_line(token, std::string("A name or a value is missing before this ") + sign + ".");
    if (follows_value) return at_line(previous, "A comma or a colon is missing after this.");
    if (sign == '"') return at_line(token, "This text has a tab or a backslash that needs a backslash before it.");
    return at_line(token, quote(text.substr(token, at - token)) + " is no JSON. Put it in double quotes.");
}

}  // namespace ima2ui::detail
