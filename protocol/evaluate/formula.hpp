#pragma once

#include "protocol/evaluate/evaluator.hpp"

namespace ima2ui::detail {

/// A language's expression, which the core has no node for.
class Formula {
public:
    Formula() = default;
    virtual ~Formula() = default;
    Formula(const Formula&) = delete;
    Formula& operator=(const Formula&) = delete;

    virtual Value value(Evaluator& /*evaluator*/) const { return {}; }
    /// As the source of a slot.
    virtual ChildSet children(Evaluator& /*evaluator*/) const { return {}; }
    /// Where in the data model an input's edits go, if anywhere.
    virtual std::optional<Pointer> target(Evaluator& /*evaluator*/) const { return std::nullopt; }
    /// False while the rest of its text may still be on its way.
    virtual bool is_final(Evaluator& /*evaluator*/) const { return true; }
};

}  // namespace ima2ui::detail
