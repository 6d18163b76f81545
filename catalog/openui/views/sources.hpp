#pragma once

// A Card's `sources`, which its texts cite as [1], [2] and so on.

#include "catalog/openui/views/caption.hpp"

namespace ima2ui::openui {

/// Those of the nearest Card above that has some. Undefined if there is none, or the text cites nothing.
Value sources_for(Node& node, std::string_view text);

/// A numbered row for each source that has arrived. One with a web address is a link.
class SourceList {
public:
    void set(Node& card);

    Widths widths(const Theme& theme) const;
    /// With the room above it, or 0 without sources.
    float lay_out(const Theme& theme, float width);
    void draw(Node& card, ImVec2 origin);
    /// Relative to that origin.
    Rect row(std::size_t index) const { return rows_[index].rect; }
    std::size_t size() const { return rows_.size(); }

private:
    struct Row {
        Line number;
        Caption caption;
        Value address;
        Rect rect;
    };

    float indent(const Theme& theme) const { return rows_.back().number.width() + theme.gap; }

    Line title_;
    Rect title_rect_;
    std::vector<Row> rows_;
};

}  // namespace ima2ui::openui
