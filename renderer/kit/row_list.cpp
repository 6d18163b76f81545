#include <ima2ui/row_list.hpp>

#include <cmath>
#include <utility>

#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/layout/extents.hpp"

namespace ima2ui {
namespace {

float length_of(const RowList::Shape& shape) { return static_cast<float>(shape.count) * shape.row_height; }

bool overflows(const RowList::Shape& shape, const Rect& rect, float length) {
    const float bar = shape.row_width > rect.width ? ImGui::GetStyle().ScrollbarSize : 0;
    return length > rect.height - bar;
}

float width_beside_bar(const RowList::Shape& shape, const Rect& rect, float length) {
    return std::floor(rect.width - (overflows(shape, rect, length) ? ImGui::GetStyle().ScrollbarSize : 0));
}

}  // namespace

RowList::RowList() = default;
RowList::~RowList() = default;

Heights RowList::heights(const Shape& shape, std::size_t most_rows, float border) {
    const auto rows = static_cast<float>(std::clamp<std::size_t>(shape.count, 1, most_rows));
    return {rows * shape.row_height + border, std::max(0.0F, rows - 3) * shape.row_height};
}

float RowList::inner_width(const Shape& shape, const Rect& rect) {
    return width_beside_bar(shape, rect, length_of(shape));
}

double RowList::start_of(std::size_t index, const Shape& shape) const {
    return extents_ ? extents_->start_of(index) : double{shape.row_height} * static_cast<double>(index);
}

std::size_t RowList::row_at(double position, const Shape& shape) const {
    if (shape.count == 0 || position <= 0) return 0;
    return extents_ ? extents_->row_at(position, shape.count)
                    : std::min(static_cast<std::size_t>(position / shape.row_height), shape.count - 1);
}

float RowList::measure(const Shape& shape, const Measure& height_of, float top, float height, Rows& rows) {
    const auto take = [&](std::size_t index) {
        extents_->set(index, std::max(shape.row_height, height_of(index, rows.width)));
    };
    // The first row of the last frame keeps its place, however tall those above it turn out to be.
    const bool was_near = top > 0 && scroll_.y >= top && scroll_.y < top + height;
    const std::size_t anchor = row_at(was_near ? scroll_.y : top, shape);
    const double start = start_of(anchor, shape);
    const auto grown = [&] { return static_cast<float>(start_of(anchor, shape) - start); };
    rows.first = rows.end = anchor;
    // One more on each side, for the keys to move to.
    for (bool is_covered = false; rows.first > 0 && !is_covered; take(--rows.first))
        is_covered = start_of(rows.first, shape) <= top + grown();
    for (bool is_covered = false; rows.end < shape.count && !is_covered; take(rows.end++))
        is_covered = start_of(rows.end, shape) >= top + grown() + height;
    return grown();
}

std::optional<RowList::Rows> RowList::begin(const Rect& rect, const Shape& shape, const Measure& height_of) {
    if (!extents_ || extents_->estimate() != shape.row_height) {
        extents_ = std::make_unique<detail::Extents>();
        extents_->reset(shape.row_height);
    }
    const auto length = [&] { return static_cast<float>(start_of(shape.count, shape)); };
    const auto width = [&] { return std::max(shape.row_width, width_beside_bar(shape, rect, length())); };
    // ImGui needs the length before it tells the position, so the rows are first measured where they were.
    Rows rows;
    for (int pass = 0; pass < 2 && rows.width != width(); ++pass) {
        rows.width = width();
        if (shape.follows_end && is_at_end_) {
            for (std::size_t i = shape.count; i > 0 && length() - start_of(i, shape) < rect.height + shape.row_height;
                 --i)
                extents_->set(i - 1, std::max(shape.row_height, height_of(i - 1, rows.width)));
        } else {
            pending_scroll_ += measure(shape, height_of, is_new_ ? pending_scroll_ : scroll_.y, rect.height, rows);
        }
    }
    const ImVec2 scroll_before = scroll_;
    if (!begin(rect, shape, length())) return std::nullopt;
    const ImVec2 now = std::exchange(scroll_, scroll_before);
    const float grown = measure(shape, height_of, now.y, rect.height, rows);
    detail::scroll_now(Axis::vertical, grown);
    scroll_ = {now.x, now.y + grown};
    return rows;
}

bool RowList::begin(const Rect& rect, const Shape& shape) {
    extents_.reset();
    return begin(rect, shape, length_of(shape));
}

bool RowList::begin(const Rect& rect, const Shape& shape, float length) {
    const bool is_wide = shape.row_width > width_beside_bar(shape, rect, length);
    ImGui::SetCursorScreenPos(rect.min());
    ImGui::SetNextWindowContentSize({is_wide ? shape.row_width : 0, std::max(1.0F, length)});
    // The window may have served another list before.
    if (is_new_) ImGui::SetNextWindowScroll({0, shape.follows_end ? length : 0});
    // Keys step over a list that scrolls as over one item, and enter it with Enter or the gamepad's A.
    const bool scrolls = overflows(shape, rect, length);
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
