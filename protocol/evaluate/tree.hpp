#pragma once

// From the flat list of components to a tree.

#include "protocol/evaluate/evaluator.hpp"

namespace ima2ui::detail {

/// A component in its scope and under its parent: one link of the chain up to the root.
struct Place {
    const Place* parent = nullptr;
    const Component* component = nullptr;
    const Scope* scope = nullptr;
    std::size_t depth = 0;
};

/// Why a place in the tree is empty.
enum class Absence : std::uint8_t { none, not_arrived, unusable };

struct Found {
    const Component* component = nullptr;
    Absence absence = Absence::none;
};

/// The component that an id stands for under `parent`, unless it would be its own ancestor, lie too deep, or is not
/// allowed there.
Found find_child(Environment& environment, const Surface& surface, std::string_view id, const Scope& scope,
                 const Place* parent);

/// A few bytes of template can repeat a long text a million times, so the limits on instances count text too.
constexpr std::size_t bytes_per_instance = 256;
/// The text that evaluating a component has made, as opposed to what it shares with the model or the message.
std::size_t computed_bytes(const Component& component, const Resolved& resolved);

/// In view state: why a field cannot use what was typed in it. It has the `property`, the `message`, and as `over` the
/// property's value, with which it ends.
constexpr std::string_view input_error_key = "@inputError";
/// Adds that to the failed checks. False if there is none, or no longer.
bool add_input_error(const Value& input_error, const Component& component, Resolved& resolved);

/// An instance, as a walk shows it to its visitor.
struct Element {
    Place place;
    Resolved resolved;
    /// Which of its parent's slots holds it, and where in that slot.
    std::size_t slot = 0;
    std::size_t index = 0;
};

struct Visitor {
    /// False ends the walk.
    std::function<bool(const Element&)> enter{};
    std::function<void()> leave{};
    /// If set, a template over a list that this path leads through has only that row visited.
    const Pointer* toward = nullptr;
};

/// Resolves a whole surface in display order: every row, tab and dialog, but no placeholders. It stops, and says so,
/// at `Limits::walk_instances`.
void walk(Environment& environment, const Surface& surface, const Visitor& visitor);

}  // namespace ima2ui::detail
