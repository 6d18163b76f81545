#include "src/inspector/model/mend.hpp"

#include <array>

namespace ima2ui::inspector {
namespace {

struct Respelling {
    std::string_view wrong;
    std::string_view right;
};

/// A whole text, or a segment of a path that may stand in a format string.
bool respell_text(Value& value, const Respelling& names) {
    const std::string_view text = value.string();
    for (std::size_t at = text.find(names.wrong); at != std::string_view::npos; at = text.find(names.wrong, at + 1)) {
        const std::size_t end = at + names.wrong.size();
        const bool starts = at == 0 || text[at - 1] == '/' || text[at - 1] == '{';
        if (!starts || (end < text.size() && text[end] != '/' && text[end] != '}' && text[end] != '(')) continue;
        value = std::string(text).replace(at, names.wrong.size(), names.right);
        return true;
    }
    return false;
}

/// The member keeps its place.
bool respell_key(Value& object, const Respelling& names) {
    if (!object[names.wrong].is_defined() || object[names.right].is_defined()) return false;
    Value renamed = Value::object();
    for (const auto& [key, member] : object.members())
        renamed.set(key == names.wrong ? names.right : key.string(), member);
    object = renamed;
    return true;
}

/// The first that it finds, at the end of `path` or else anywhere in the deepest part of that which has one.
bool respell(Value& value, const Respelling& names, const Pointer& path, std::size_t depth) {
    const auto in_part = [&](std::string_view segment, std::size_t from) {
        Value part = detail::child_at(value, segment);
        if (!respell(part, names, path, from)) return false;
        (value.is_array() ? value.edit(detail::array_index(segment).value_or(0)) : value.edit(segment)) = part;
        return true;
    };
    if (depth < path.size()) {
        if (path[depth] == names.wrong && respell_key(value, names)) return true;
        // Not in its neighbours: the same name may be right there.
        if (detail::child_at(value, path[depth]).is_defined()) return in_part(path[depth], depth + 1);
    }
    if (respell_text(value, names) || respell_key(value, names)) return true;
    const Value keys = value.is_object() ? value.keys() : Value();
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (in_part(value.is_object() ? keys[i].text() : std::to_string(i), path.size())) return true;
    }
    return false;
}

}  // namespace

std::optional<Mend> suggested_mend(const Value& envelope, const Diagnostic& problem) {
    constexpr std::string_view opening = " Did you mean '";
    const std::string_view message = problem.message;
    const std::size_t start = message.rfind(opening);
    const std::size_t end = message.find("'?", start);
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view right = message.substr(start + opening.size(), end - start - opening.size());
    const Pointer path = Pointer() / Value(body_of(envelope).key) / Pointer(problem.path);

    // The message quotes the misspelt name, perhaps within a path, and after the names that say where it is.
    for (std::string_view rest = message.substr(0, start); !rest.empty();) {
        const std::size_t from = rest.find_last_of("'/") + 1;
        const std::string_view wrong = rest.substr(from);
        rest = rest.substr(0, std::max<std::size_t>(from, 1) - 1);
        if (wrong.empty() || detail::did_you_mean(wrong, std::array{right}).empty()) continue;
        if (Value mended = envelope; respell(mended, {wrong, right}, path, 0)) return Mend{std::string(right), mended};
    }
    return std::nullopt;
}

}  // namespace ima2ui::inspector
