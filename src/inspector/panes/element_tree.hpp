#pragma once

#include "src/inspector/panes/parts.hpp"

namespace ima2ui::inspector {

/// The surfaces at the playhead as trees, with the children that never came and the components that nobody names.
class ElementTree {
public:
    /// Into the current window.
    void draw(Ui& ui, Investigation& investigation);

private:
    struct Node {
        enum class Kind : std::uint8_t { surface, element, faulty, more, no_rows };

        Kind kind = Kind::element;
        std::size_t depth = 0;
        ElementName name{};
        std::string title{};
        std::string note{};
        bool has_children = false;
        bool is_open = false;
    };
    class Builder;

    static std::string key_of(const ElementName& name);
    void draw_node(Ui& ui, Investigation& investigation, const Node& node, const Rect& rect);

    std::vector<Node> nodes_;
    /// What the user has opened or closed, and how many rows of a template they have asked for.
    std::map<std::string, bool> opened_;
    std::map<std::string, std::size_t> listed_;
    std::pair<std::uint64_t, std::uint64_t> built_for_;
    bool is_stale_ = true;
    Reveal reveal_;
};

}  // namespace ima2ui::inspector
