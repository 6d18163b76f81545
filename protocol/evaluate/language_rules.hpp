#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/surface.hpp>

namespace ima2ui::detail {

class Pointer;
struct Secrets;

/// What can be asked of a language's surface without a client, as of one in a snapshot. `Surface::language` points to a
/// constant.
struct LanguageRules {
    /// A value as a boolean property or a condition.
    bool (*is_true)(const Value& value);
    /// False only if a message's `components` surely leave this one as it is.
    bool (*may_replace)(const Value& entries, const Component& component);
    /// What more text could have mended. `severity` is that of what was understood all the same.
    std::vector<Diagnostic> (*what_is_missing)(const Surface& surface, Severity severity, std::size_t most);
    /// The members that a saved surface has in place of components, without the secrets if any are given.
    Value (*save)(const Surface& surface, const Secrets* omitted);
    /// What the data model has at a path, where a state that it lacks has its default.
    Value (*data_at)(const Surface& surface, const Pointer& path);
};

}  // namespace ima2ui::detail
