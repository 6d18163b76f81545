#pragma once

#include "src/inspector/panes/element_tree.hpp"

namespace ima2ui::inspector {

/// The tree, and under it all that is known of the selected element.
class ElementPane {
public:
    void draw(Ui& ui, Investigation& investigation, Rect rect);

private:
    /// A property, a slot or a check.
    struct Fact {
        std::string name;
        /// As it was written, where that is not what came of it.
        Value raw{};
        std::string shown{};
        ImU32 color = 0;
        std::vector<Read> reads{};
    };

    void gather(const Ui& ui, Investigation& investigation, const Surface& surface, const detail::Component& component);
    void draw_details(Ui& ui, Investigation& investigation);
    static void draw_fact(Ui& ui, Investigation& investigation, const Surface& surface, const Fact& fact);

    ElementTree tree_;
    /// In ems.
    float tree_height_ = 14;
    std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, ImU32> gathered_for_;
    std::vector<Fact> properties_;
    std::vector<Fact> checks_;
    std::vector<Problem> problems_;
    /// For OpenUI Lang: the statement that the element is written in, and all of them.
    std::string statement_;
    std::string source_;
};

}  // namespace ima2ui::inspector
