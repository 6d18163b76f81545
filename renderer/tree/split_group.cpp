#include "renderer/tree/split_group.hpp"

namespace ima2ui::detail {

void open_way(Group& group, const Instance& host) {
    for (Instance* between = &group.owner; between != &host; between = &between->group->owner) {
        between->is_hollow = between->is_placed = between->group->is_split = true;
        between->offset = {};
        between->size = {};
        between->cell_height = between->inset = 0;
        between->group->placement = Placement::placed;
    }
}

void note_controls(Group& group, const Instance& host) {
    for (Instance* above = &group.owner;; above = &above->group->owner) {
        above->has_controls = true;
        if (above == &host) return;
    }
}

void hide_children(Group& group) {
    if (group.placement != Placement::at_cursor) group.placement = Placement::none;
    if (!group.is_split) return;
    for (const auto& child : group.children) {
        child->is_placed = false;
        if (!std::exchange(child->is_hollow, false)) continue;
        for (const auto& inner : child->groups) {
            if (inner) hide_children(*inner);
        }
    }
}

void drop_passing_children(Group& group) {
    constexpr std::size_t most_kept = 256;
    const int frame = ImGui::GetFrameCount();
    if (group.children.size() <= most_kept || std::exchange(group.swept_frame, frame) == frame) return;
    std::erase_if(group.children, [&](const auto& child) {
        return child->passing_frame > 0 && child->passing_frame + 1 < frame && !child->holds_focus;
    });
}

}  // namespace ima2ui::detail
