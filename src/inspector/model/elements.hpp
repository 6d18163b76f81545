#pragma once

// Finding components in their scopes, without going through every row of a template.

#include "src/inspector/model/blanks.hpp"

namespace ima2ui::inspector {

/// A component in a scope, named so that it can be looked for in any state.
struct ElementName {
    std::string surface;
    std::string component;
    detail::Pointer scope{};

    bool operator==(const ElementName& other) const = default;
};

/// The row of a template that a path leads into, or else the first.
std::size_t row_toward(const detail::ChildSet& rows, const detail::Pointer& path);
/// One for each of its slots.
std::vector<detail::ChildSet> children_of(detail::Environment& environment, const Surface& surface,
                                          const detail::Component& component, const detail::Scope& scope);

/// The elements from the root down to one of that id: the one in `scope` if there is one, else the first. Empty if
/// the tree has none.
std::vector<ElementName> way_to(detail::Environment& environment, const Surface& surface, std::string_view id,
                                const detail::Pointer& scope);

struct Reader {
    ElementName element;
    std::string type;
    std::string property;
};

/// The elements that read at, above or below a path. Of a template it looks at the rows that the path leads into, or
/// else at the first.
std::vector<Reader> readers_of(detail::Environment& environment, const Surface& surface, const detail::Pointer& path,
                               std::size_t most);

}  // namespace ima2ui::inspector
