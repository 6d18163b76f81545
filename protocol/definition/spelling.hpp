#pragma once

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

/// True for an object that is exactly a binding, or a call, and not data that happens to have such a key.
bool is_binding(const Value& value, Spelling spelling);
bool is_call(const Value& value, Spelling spelling);

/// A component of 1.0 without the keys that came after its release (`@checks`, `@child`, `@action`…).
Value without_newer_keys(const Value& component);

}  // namespace ima2ui::detail
