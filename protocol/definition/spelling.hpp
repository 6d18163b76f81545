#pragma once

#include <array>
#include <ima2ui/dialect.hpp>
#include <ima2ui/value.hpp>

namespace ima2ui::detail {

/// How a dialect writes a data binding and a function call.
struct Spelling {
    std::string_view path_key;
    std::string_view call_key;
};

inline constexpr Spelling plain_spelling{"path", "call"};
inline constexpr Spelling reserved_spelling{"@path", "@call"};

/// The spelling that we write in a dialect.
constexpr Spelling spelling_of(Dialect dialect) {
    return dialect == Dialect::v1_0 ? reserved_spelling : plain_spelling;
}

/// Whether a dialect reads a spelling. Streams written between upstream's two renames mix "v1.0" with `@path`.
constexpr bool reads(Dialect dialect, Spelling spelling) {
    return dialect == Dialect::v1_0_candidate || spelling.path_key == spelling_of(dialect).path_key;
}

constexpr bool is_v1(Dialect dialect) { return dialect >= Dialect::v1_0_candidate; }

/// The members that the protocol gives a component, whatever its type.
enum class CommonKey : std::uint8_t { catalog_id, accessibility, checks, metadata };

/// The key that we write in a dialect: "@checks" in 1.0, and "checks" before.
constexpr std::string_view key_of(CommonKey key, Dialect dialect) {
    constexpr std::array<std::string_view, 4> keys{"@catalogId", "@accessibility", "@checks", "@metadata"};
    return keys.at(static_cast<std::size_t>(key)).substr(dialect == Dialect::v1_0 ? 0 : 1);
}

/// The key that a component uses: the one with '@' if it has that.
inline std::string_view key_in(const Value& component, CommonKey key) {
    const std::string_view reserved = key_of(key, Dialect::v1_0);
    return component[reserved].is_defined() ? reserved : reserved.substr(1);
}

/// The name of the function that a call asks for, in either spelling.
inline const Value& function_of(const Value& call) { return call[call["@call"].is_defined() ? "@call" : "call"]; }

/// True for an object that is exactly a binding, or a call, and not data that happens to have such a key.
bool is_binding(const Value& value, Spelling spelling);
bool is_call(const Value& value, Spelling spelling);

/// The value without `@child`, `@action` and `@functionCall` wrappers. It is the same value if it had none.
Value without_wrappers(const Value& value);

}  // namespace ima2ui::detail
