#pragma once

#include "catalog/openui/views/common.hpp"

namespace ima2ui::openui {

/// The children of a slot, each below a heading that has its `trigger`. Only those that are open are laid out.
class SectionList {
public:
    struct Look {
        Ground ground;
        TextStyle heading;
        bool folds = true;
    };

    explicit SectionList(std::string_view slot) : slot_(slot) {}

    /// Reads the headings, and leaves every section closed.
    void set(Node& node, const Look& look);
    void open(std::size_t index) { sections_[index].is_open = true; }
    bool is_open(std::size_t index) const { return sections_[index].is_open; }
    std::size_t size() const { return sections_.size(); }

    Widths widths(Node& node) const;
    Heights heights(Node& node, float width);
    void arrange(Node& node) const;
    /// Gives the section whose heading was pressed.
    std::optional<std::size_t> draw(Node& node);
    Rect heading(std::size_t index) const { return index < size() ? sections_[index].heading : Rect(); }

private:
    struct Section {
        TextBlock title;
        Rect heading;
        Rect content;
        bool is_open = false;
    };

    Children content(Node& node, std::size_t index) const { return node.children(slot_).only(index); }
    float chevron_room(const Theme& theme) const { return look_.folds ? ems(theme, 1.2F) : 0; }
    /// True if it was pressed.
    bool draw_heading(Node& node, std::size_t index);

    std::string_view slot_;
    Look look_;
    std::vector<Section> sections_;
    float height_ = 0;
};

}  // namespace ima2ui::openui
