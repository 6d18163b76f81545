#pragma once

#include "src/inspector/panes/parts.hpp"

namespace ima2ui::inspector {

/// Function calls in both directions, each with its answer. One that the agent owes can be answered by hand.
class CallsPane {
public:
    void draw(Ui& ui, Investigation& investigation, Rect rect);

private:
    void draw_answer_field(Ui& ui, Investigation& investigation, const Value& call, Line& line);

    /// The call that the field is under, by its place among the exchanges.
    std::optional<std::size_t> answering_;
    FieldText answer_;
    std::string fault_;
    bool wants_focus_ = false;
};

}  // namespace ima2ui::inspector
