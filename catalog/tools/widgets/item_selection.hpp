#pragma once

#include <ima2ui/node.hpp>

namespace ima2ui::tools {

/// The one item of a list that a component's `value` selects: by its id, or else by its index.
class ItemSelection {
public:
    /// An index is rewritten when the agent moves its item. O(n) if the items or the value have changed.
    void update(Node& node, const Value& items, std::size_t count);
    void select(Node& node, const Value& item, std::size_t index);
    std::optional<std::size_t> index() const { return index_; }

private:
    Value items_;
    Value value_;
    std::optional<std::size_t> index_;
};

}  // namespace ima2ui::tools
