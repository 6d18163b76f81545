// A host's lambda of plain ImGui calls, as a Widget or a Field. ImGui cannot measure without drawing, so it learns its
// size from each frame for the next.

#include <ima2ui/catalog.hpp>
#include <ima2ui/field.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui {
namespace {

/// An item of no size. It ends ImGui's line, and takes the place of the last item, whose rectangle `EndGroup` would
/// count: that may be a neighbour's, or a Selectable's, which reaches past the room it was given.
void mark(ImVec2 point) {
    ImGui::SetCursorScreenPos(point);
    ImGui::Dummy({0, 0});
}

struct Kind {
    explicit Kind(std::function<void(Node&)> function) : draw(std::move(function)) {}

    /// Draws from the top left of `box`, as one ImGui item, and gives the size that this took.
    ImVec2 run(Node& node, const Rect& box, float item_width) const {
        mark(box.min());
        ImGui::SetCursorScreenPos(box.min());
        ImGui::BeginGroup();
        {
            const detail::Narrowed narrowed(box.max().x);
            ImGui::PushItemWidth(std::max(1.0F, item_width));
            draw(node);
            ImGui::PopItemWidth();
        }
        mark(box.min());
        ImGui::EndGroup();
        return {std::ceil(ImGui::GetItemRectSize().x), std::ceil(ImGui::GetItemRectSize().y)};
    }

    float likely_height(const Theme& theme) const {
        const float ems = height;
        return ems < 0 ? theme.control_height : std::round(ems * theme.em);
    }

    std::function<void(Node&)> draw;
    /// What one of them last took, in em, so that a row which scrolls into view starts at the size of its neighbours.
    /// A negative width fills, and a negative height is not known. Catalogs may be shared between threads.
    std::atomic<float> width = -1;
    std::atomic<float> height = -1;
};

class PlainWidget : public Widget {
public:
    explicit PlainWidget(std::shared_ptr<Kind> kind) : kind_(std::move(kind)) {}

    void update(Node& node) override {
        if (is_known_) return;
        const float ems = kind_->width;
        fills_ = ems < 0;
        size_ = {std::round(ems * node.theme().em), kind_->likely_height(node.theme())};
    }

    Widths widths(Node& node) override {
        const float em = node.theme().em;
        return fills_ ? Widths::filling(std::round(4 * em), item_width(node)) : Widths{size_.x, size_.x};
    }

    Heights heights(Node& node, float /*width*/) override {
        return {size_.y, 0, size_.y <= node.theme().control_height ? size_.y / 2 : Heights::no_midline};
    }

    void draw(Node& node) override {
        const Rect box = node.box();
        // Where room is short, fields give way and their labels stay.
        const float lacking = fills_ ? 0 : std::max(0.0F, size_.x - box.width);
        const float for_items = std::min(box.width, std::max(item_width(node) - lacking, 3 * node.theme().em));
        ImVec2 used = kind_->run(node, box, lacking > 0 ? for_items : item_width(node));
        if (lacking > 0) used.x = std::max(used.x, size_.x);
        learn(node, used, box.width);
    }

    bool takes_input() const override { return true; }

private:
    /// It does not follow the box, or a label beside an item would make the box grow on every frame.
    static float item_width(const Node& node) { return std::round(10 * node.theme().em); }

    bool seems_to_fill(const Theme& theme, ImVec2 used, float given) const {
        if (used.x > given + 1) return false;
        // Wrapped text ends up to a word short of the edge.
        if (fills_) return used.x >= given - (used.y > 1.9F * theme.em ? 6 * theme.em : 1);
        // It fills if it reaches the edge, unless that is just the width that it asked for. If it got taller it may
        // have wrapped, so it is given the whole row for a frame to find out.
        return (used.x >= given - 1 && used.x != size_.x) || used.y > size_.y;
    }

    void learn(Node& node, ImVec2 used, float given) {
        const Theme& theme = node.theme();
        const bool fills = seems_to_fill(theme, used, given);
        const bool has_changed = fills != fills_ || used.y != size_.y || (!fills && used.x != size_.x);
        is_known_ = true;
        if (!has_changed) return;
        fills_ = fills;
        size_ = used;
        kind_->width = fills ? -1 : used.x / theme.em;
        kind_->height = used.y / theme.em;
        node.invalidate();
    }

    std::shared_ptr<Kind> kind_;
    ImVec2 size_;
    bool fills_ = true;
    bool is_known_ = false;
};

class PlainField : public Field {
public:
    explicit PlainField(std::shared_ptr<Kind> kind) : kind_(std::move(kind)) {}

private:
    bool acts_after_edit() const override { return false; }

    Heights control_heights(Node& node, float /*width*/) override {
        if (height_ < 0) height_ = kind_->likely_height(node.theme());
        return {height_, 0, std::min(height_, node.theme().control_height) / 2};
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        const float item_width = std::max(rect.width - beside_, std::min(rect.width, std::round(theme.em)));
        const ImVec2 used = kind_->run(node, rect, item_width);
        if (node.has_written()) touch(node);

        const Rect frame{rect.x, rect.y, std::min(used.x, rect.width), used.y};
        if (ImGui::IsItemActive()) outline(frame, theme.accent, theme.control_rounding, theme.hairline);
        outline_error(theme, frame);

        // Items may stand side by side or have a label beside them. Scaling their width by how far the whole missed the
        // edge fits them in a few frames, however many they are. To subtract the excess would overshoot with two.
        const float fitted = std::floor(item_width * rect.width / std::max(1.0F, used.x));
        beside_ = std::max(0.0F, rect.width - fitted);
        if (std::exchange(height_, used.y) == used.y) return;
        kind_->height = used.y / theme.em;
        node.invalidate();
    }

    std::shared_ptr<Kind> kind_;
    /// Negative until it is first measured.
    float height_ = -1;
    /// How much narrower than the row each item is.
    float beside_ = 0;
};

}  // namespace

WidgetFactory widget(std::function<void(Node&)> draw) {
    return {[kind = std::make_shared<Kind>(std::move(draw))] { return std::make_unique<PlainWidget>(kind); }};
}

WidgetFactory field_widget(std::function<void(Node&)> draw) {
    return {[kind = std::make_shared<Kind>(std::move(draw))] { return std::make_unique<PlainField>(kind); }};
}

}  // namespace ima2ui
