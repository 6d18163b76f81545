#include "protocol/framing/json_faults.hpp"

#include <ima2ui/json.hpp>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {

std::string_view usual_slip(std::string_view text, std::size_t offset) {
    const std::string_view rest = text.substr(offset);
    if (rest.starts_with("\\\""))
        return "This JSON has its quotes escaped, as if it were inside a string. Encode it only once.";
    if (text.substr(0, offset).ends_with('\\'))
        return R"(This is not valid JSON: a backslash begins no escape here. Write a backslash as \\.)";
    if (rest.starts_with("NaN") || rest.starts_with("Infinity"))
        return "This is not valid JSON, which has no NaN or Infinity. Send null.";
    if (rest[0] == '\0') return "This JSON has NUL bytes in it. If it is UTF-16, save it as UTF-8.";
    if (rest[0] == '\'' || rest.starts_with("\xE2\x80\x9C") || rest.starts_with("\xE2\x80\x9D"))
        return "This is not valid JSON, which has straight double quotes around its strings.";
    if (rest.starts_with("True") || rest.starts_with("False") || rest.starts_with("None"))
        return "This is not valid JSON, which writes true, false and null in lower case.";
    if (rest.starts_with("//") || rest.starts_with("/*") || rest[0] == '#')
        return "This is not valid JSON, which has no comments.";
    if (rest.starts_with(no_break_space)) return "This is not valid JSON: it has a no-break space in place of a space.";
    if ((rest[0] == '}' || rest[0] == ']') && trimmed(text.substr(0, offset)).ends_with(','))
        return "This is not valid JSON: a comma stands before a closing bracket. Remove it.";
    return {};
}

std::string legible_surface_id(std::string_view text) {
    constexpr std::string_view key = "\"surfaceId\"";
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) return {};
    text = text.substr(at + key.size(), 256);
    const std::size_t first = text.find('"');
    const std::size_t last = first == std::string_view::npos ? first : text.find('"', first + 1);
    if (last == std::string_view::npos) return {};
    const Result<Value> id = parse_json(text.substr(first, last - first + 1));
    return id ? id->text() : "";
}

}  // namespace ima2ui::detail
