#include <ima2ui/row_list.hpp>

#include <cmath>
#include <utility>

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui {
namespace {

float length_of(const RowList::Shape& shape) { return static_cast<float>(shape.count) * shape.row_height; }

bool overflows(const RowList::Shape& shape, const Rect& rect) {
    const float bar = shape.row_width > rect.width ? ImGui::GetStyle().ScrollbarSize : 0;
    return length_of(shape) > rect.height - bar;
}

}  // namespace

Heights RowList::heights(const Shape& shape, std::size_t most_rows, float border) {
    const auto rows = static_cast<float>(std::clamp<std::size_t>(shape.count, 1, most_rows));
    return {rows * shape.row_height + border, std::max(0.0F, rows - 3) * shape.row_height};
}

float RowList::inner_width(const Shape& shape, const Rect& rect) {
    return std::floor(rect.width - (overflows(shape, rect) ? ImGui::GetStyle().ScrollbarSize : 0));
}

bool RowList::begin(const Rect& rect, const Shape& shape) {
    const bool is_wide = shape.row_width > inner_width(shape, rect);
    ImGui::SetCursorScreenPos(rect.min());
    ImGui::SetNextWindowContentSize({is_wide ? shape.row_width : 0, std::max(1.0F, length_of(shape))});
    // The window may have served another list before.
    if (is_new_) ImGui::SetNextWindowScroll({0, shape.follows_end ? length_of(shape) : 0});
    // Keys step over a list that scrolls as over one item, and enter it with Enter or the gamepad's A.
    const bool scrolls = overflows(shape, rect);
    const ImGuiWindowFlags flags = ImGuiWindowFlags_NoBackground |
                                   (scrolls ? ImGuiWindowFlags_AlwaysVerticalScrollbar : 0) |
                                   (is_wide ? ImGuiWindowFlags_AlwaysHorizontalScrollbar : 0);
    if (!detail::begin_child("rows", {rect.width, rect.height},
                             scrolls ? detail::ChildKind::plain : detail::ChildKind::flattened, flags)) {
        return false;
    }
    is_new_ = false;
    const float now = ImGui::GetScrollY();
    const float last = ImGui::GetScrollMaxY();
    const bool sticks = shape.follows_end && is_at_end_ && now >= std::min(scroll_.y, last);
    const float wanted = sticks ? last : std::clamp(now + std::exchange(pending_scroll_, 0.0F), 0.0F, last);
    detail::scroll_now(Axis::vertical, wanted - now);
    scroll_ = {ImGui::GetScrollX(), wanted};
    is_at_end_ = wanted >= last - 1;
    return true;
}

void RowList::end() {
    // The clipper has moved the cursor, after which ImGui wants an item.
    ImGui::Dummy({0, 0});
    ImGui::EndChild();
}

}  // namespace ima2ui
