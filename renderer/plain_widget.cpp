// A host's lambda of plain ImGui calls, as a Widget.

#include <ima2ui/catalog.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/imgui_bridge.hpp"

namespace ima2ui {
namespace {

using Draw = std::function<void(Node&)>;

class PlainWidget : public Widget {
public:
    explicit PlainWidget(std::shared_ptr<const Draw> draw) : draw_(std::move(draw)) {}

    Widths widths(Node& node) override {
        const float em = node.theme().em;
        return fills_ ? Widths{std::round(4 * em), item_width(node), true} : Widths{used_.x, used_.x};
    }

    Heights heights(Node& node, float /*width*/) override {
        const float one_line = node.theme().control_height;
        const float height = used_.y < 0 ? one_line : used_.y;
        return {height, 0, height <= one_line ? height / 2 : Heights::no_midline};
    }

    void draw(Node& node) override {
        const Rect box = node.box();
        ImGui::SetCursorScreenPos(box.min());
        ImGui::BeginGroup();
        {
            const detail::Narrowed narrowed(box.max().x);
            ImGui::PushItemWidth(std::max(1.0F, std::min(box.width, item_width(node))));
            (*draw_)(node);
            ImGui::PopItemWidth();
        }
        ImGui::EndGroup();
        learn_size(node, {std::ceil(ImGui::GetItemRectSize().x), std::ceil(ImGui::GetItemRectSize().y)}, box.width);
    }

    bool takes_input() const override { return true; }

private:
    /// It does not follow the box, or a label beside an item would make the box grow on every frame.
    static float item_width(const Node& node) { return std::round(10 * node.theme().em); }

    void learn_size(Node& node, ImVec2 used, float given) {
        // To use just the width that it asked for is no sign of filling.
        const bool fills = std::abs(used.x - given) <= 1 && (fills_ || used.x != used_.x);
        if (fills != fills_ || used.y != used_.y || (!fills && used.x != used_.x)) node.invalidate();
        fills_ = fills;
        used_ = used;
    }

    std::shared_ptr<const Draw> draw_;
    ImVec2 used_{-1, -1};
    bool fills_ = true;
};

}  // namespace

WidgetFactory widget(std::function<void(Node&)> draw) {
    return {[shared = std::make_shared<const Draw>(std::move(draw))] { return std::make_unique<PlainWidget>(shared); }};
}

}  // namespace ima2ui
