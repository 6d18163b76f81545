#pragma once

// The shapes that fill most of a frame, as ImGui would draw them but at less cost. All go into the current window, and
// take colours without `ImGuiStyle::Alpha`.

#include <ima2ui/layout.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace ima2ui::detail {

/// The triangles of the last few rounded shapes. Without any in use, ImGui draws each shape anew.
class Stencils {
public:
    struct Kept;

    /// For the shapes that this thread adds meanwhile.
    class InUse {
    public:
        explicit InUse(Stencils& stencils);
        ~InUse();
        InUse(const InUse&) = delete;
        InUse& operator=(const InUse&) = delete;

    private:
        Kept* outer_;
    };

private:
    std::shared_ptr<Kept> kept_;
};

void add_rect(const Rect& rect, ImU32 color, float rounding);
/// Along the inside of the rectangle.
void add_outline(const Rect& rect, ImU32 color, float rounding, float thickness);
void add_disc(ImVec2 center, float radius, ImU32 color);
/// One line. It draws nothing and gives false unless the line is printable ASCII that the font has ready at that size,
/// and that the clip rectangle does not cut.
bool add_ascii(ImFont* font, float size, const Rect& line, ImU32 color, std::string_view text);

/// For triangles whose vertices have been copied to `first_vertex` of a list.
void copy_indices(std::span<const ImDrawIdx> indices, unsigned first_vertex, ImDrawIdx* out);

}  // namespace ima2ui::detail
