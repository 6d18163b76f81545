#pragma once

#include <ima2ui/layout.hpp>

#include <vector>

namespace ima2ui::detail {

/// A stretch of a draw list, to be drawn again at another place. It holds for as long as `font_texture_stamp` stays.
class DrawnPart {
public:
    /// Around the drawing, whose top left corner is `origin`. `end` keeps nothing if that has used another texture than
    /// the fonts', or a callback, or is very large.
    void begin(const ImDrawList& list);
    void end(const ImDrawList& list, ImVec2 origin);
    void clear() { pieces_.clear(); }

    bool empty() const { return pieces_.empty(); }
    int vertex_count() const { return static_cast<int>(vertices_.size()); }
    void replay(ImDrawList& list, ImVec2 origin) const;

private:
    struct Piece {
        ImVec4 clip;
        int index_count;
    };

    int first_vertex_ = 0;
    int first_index_ = 0;
    unsigned vertex_offset_ = 0;
    ImVec2 origin_{};
    std::vector<ImDrawVert> vertices_;
    std::vector<ImDrawIdx> indices_;
    std::vector<Piece> pieces_;
};

/// Changes when glyphs may have moved in the fonts' texture.
std::uint64_t font_texture_stamp();

}  // namespace ima2ui::detail
