#pragma once

// What can be wrong between components, as opposed to within one.

#include <unordered_map>

#include "protocol/compile/component_compiler.hpp"
#include "protocol/wire/message.hpp"

namespace ima2ui::detail {

/// Why `allowedParents` or `allowedChildren` forbids this pair. A null parent is the surface.
std::optional<Error> composition_fault(const Component* parent, const Component& child);

/// A template over a relative path may hold its own ancestor, as in a tree view.
enum class RelativeTemplates : std::uint8_t { skipped, followed };

/// The components that this one names and that have arrived.
std::vector<const Component*> children_of(const Surface& surface, const Component& component,
                                          RelativeTemplates relative = RelativeTemplates::followed);

/// Reports the bare values of v0.8 that the components' definitions, now known, want wrapped.
void check_bare_values(const UpdateComponents& update, const ComponentTable& table, Report& report);

/// Reports each `@child`, `@action` and `@functionCall` that was taken off where a definition has no child or action.
void check_wrappers(const Value& written, const Value& components, const ComponentTable& table, Report& report);

/// Reports the cycles and the forbidden pairs that a message's components, now in the surface, have brought about.
class ArrivalCheck {
public:
    /// `sources` is the message's `components`. All four must outlive this.
    ArrivalCheck(const Surface& surface, const Value& sources, const CatalogRegistry& catalogs, Report& report);

    /// Looks at a few children at a time. False if it must be called again with the same component.
    bool examine_some(const Component& arrived);
    void examine(const Components& arrived);

private:
    struct Visit {
        const Component* component;
        std::vector<const Component*> unvisited;
    };

    bool check_some_children(const Component& arrived);
    void check_child(const Component& arrived, const Component& child);
    void check_parents(const Component& arrived);
    void find_cycles(const Component& start);
    bool may_be_own_ancestor(const Component& component) const;
    void enter(const Component& component);
    void report_cycle(const Component& start, const Component& repeated);

    const Surface& surface_;
    const Value& sources_;
    Report& report_;
    /// Most catalogs forbid no pair, and then no parent or child needs looking up.
    bool has_pairs_to_check_;
    /// The next child of the component that is being examined.
    std::size_t slot_ = 0;
    std::size_t child_ = 0;
    /// The search for cycles has a stack of its own, since a stream can make the tree as deep as it likes.
    std::vector<Visit> path_;
    std::unordered_map<const Component*, bool> on_path_;
};

}  // namespace ima2ui::detail
