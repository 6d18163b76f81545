#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>

#include <deque>

#include "protocol/base/deadline.hpp"
#include "protocol/compile/component.hpp"

namespace ima2ui::detail {

/// Looks through a surface of JSON for what it lacks, a little at a time.
class TreeCheck {
public:
    TreeCheck(const Surface& surface, const Limits& limits);

    /// True if it holds for the surface as that is now. It does also after a few components of a whole tree have been
    /// sent again with the same children.
    bool follow(const Surface& surface);
    /// Does some of the work, however late it is. True once none is left.
    bool advance(const Deadline& deadline);
    bool is_done() const { return open_.empty() && next_id_ == ids_.size(); }
    /// After that. `severity` is that of those which a tolerant client draws around.
    std::vector<Diagnostic> problems(const Surface& surface, Severity severity) const;

    /// These two may be large, so a caller with a budget frees them over several frames.
    const ComponentTable& table() const { return table_; }
    Value take_scratch() { return std::exchange(reached_, {}); }

private:
    struct Visit {
        const Component* component;
        std::size_t depth;
    };
    /// A child that never arrived or, without a slot, a component that lies too deep.
    struct Finding {
        const Component* component;
        const Slot* slot;
        Value child;
    };

    void visit_next_child();
    void look_at_next_id();
    Diagnostic missing_root(const Surface& surface) const;

    ComponentTable table_;
    std::string root_id_;
    std::size_t most_;
    bool has_root_ = false;
    /// Breadth first, with the next slot and child of the first.
    std::deque<Visit> open_;
    std::size_t slot_ = 0;
    std::size_t child_ = 0;
    bool is_too_deep_ = false;
    /// An object whose keys are ids.
    Value reached_;
    /// Where not all were reached, these are gone through for those that have no parent.
    Value ids_;
    std::size_t next_id_ = 0;
    std::vector<Finding> findings_;
    std::vector<const Component*> orphans_;
    const Component* orphan_with_children_ = nullptr;
};

}  // namespace ima2ui::detail
