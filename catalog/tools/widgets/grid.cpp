#include <ima2ui/row_list.hpp>

#include "catalog/tools/widgets/item_selection.hpp"
#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/picture_paint.hpp"
#include "protocol/base/pointer.hpp"

namespace ima2ui::tools {
namespace {

/// Cells are as high as the first ones need, until a taller one comes into view.
constexpr std::size_t sampled_cells = 24;
constexpr double most_slots = 1e6;

class Grid : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const Value before = std::exchange(items_, cells(node).items());
        child_count_ = cells(node).size();
        count_ = std::max(child_count_, static_cast<std::size_t>(std::clamp(node.number("slots"), 0.0, most_slots)));
        fixed_columns_ = static_cast<std::size_t>(std::clamp(node.number("columns"), 0.0, 64.0));
        least_width_ = std::max(1.0F, from_css(theme, node.number("cellWidth", 96), 16, 4096));
        can_select_ = (node.is_bound("value") || node.is_given("value") || node.is_given("action")) && can_select(node);
        is_disabled_ = node.boolean("disabled");
        can_drag_ = node.boolean("draggable") && !is_disabled_ && items_.is_array();
        selection_.update(node, items_, child_count_);
        // Another item may have come to its place.
        if (held_ && (!can_drag_ || !items_[held_->index].same(before[held_->index]))) held_.reset();
        if (!items_.same(before)) seen_height_ = 0;
    }

    Widths widths(Node& node) override {
        const auto columns =
            static_cast<float>(fixed_columns_ > 0 ? fixed_columns_ : std::clamp<std::size_t>(count_, 1, 4));
        const float cell = fixed_columns_ > 0 ? ems(node.theme(), 4) : least_width_;
        const float pitch = cell + usual_gap(node.theme());
        return Widths::filling(fixed_columns_ > 0 ? columns * ems(node.theme(), 2) : pitch, columns * pitch);
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        if (std::exchange(measured_width_, width) != width) seen_height_ = 0;
        gap_ = width < ems(theme, 3) ? 0 : usual_gap(theme);
        const auto fitting = static_cast<std::size_t>(width / (least_width_ + gap_));
        columns_ = fixed_columns_ > 0 ? fixed_columns_ : std::max<std::size_t>(fitting, 1);
        const float room = width - (shape().count > visible_rows(node) ? ImGui::GetStyle().ScrollbarSize : 0);
        cell_ = {std::max(1.0F, std::floor(room / static_cast<float>(columns_)) - gap_), 0};
        padding_ = std::min(ems(theme, 0.35F), std::floor(cell_.x / 10));
        // Slots are square, unless what is in them needs more.
        const bool has_slots = can_drag_ || count_ > child_count_;
        cell_.y =
            std::max(seen_height_, has_slots || count_ == 0 ? std::min(cell_.x, ems(theme, 5)) : theme.control_height);
        for (std::size_t i = 0; i < std::min(child_count_, sampled_cells); ++i) {
            if (!is_empty(i)) cell_.y = std::max(cell_.y, needed_height(node, i));
        }
        nothing_.set(theme, theme.words->no_data, small_text(theme));
        return RowList::heights(shape(), visible_rows(node));
    }

    /// Cells are placed as they are drawn. One that a script asks for is first placed roughly, to bring the grid into
    /// view.
    void arrange(Node& node, ImVec2 size) override {
        if (revealed_) cells(node).only(*revealed_).place({0, 0, size.x, size.y});
    }

    void draw(Node& node) override {
        const Rect box = node.box();
        if (count_ == 0) return nothing_.draw(node.theme(), box, node.theme().muted, 0.5F);
        if (revealed_) {
            list_.scroll_by(cell_rect(*std::exchange(revealed_, std::nullopt)).y);
            node.invalidate();
        }
        target_ = held_ && held_->by_mouse ? slot_under_mouse(box) : std::nullopt;
        list_.draw(box, shape(), [&](std::size_t row, const Rect& rect) {
            for (std::size_t i = row * columns_; i < std::min(count_, (row + 1) * columns_); ++i)
                draw_cell(node, i, {box.x + cell_rect(i).x, rect.y + gap_ / 2, cell_.x, cell_.y});
        });
        if (held_ && held_->by_mouse) follow_drag(node);
        const bool is_cancelled =
            ImGui::IsKeyPressed(ImGuiKey_Escape) || ImGui::IsKeyPressed(detail::gamepad_cancel_key());
        if (held_ && (is_cancelled || (!held_->by_mouse && ImGui::IsMouseClicked(ImGuiMouseButton_Left))))
            held_.reset();
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 /*size*/, std::size_t part) const override { return part < count_ ? cell_rect(part) : Rect(); }

    void reveal(Node& node, std::string_view slot) override {
        revealed_ = detail::array_index(slot.substr(slot.rfind('/') + 1));
        node.invalidate();
    }

private:
    struct Held {
        std::size_t index = 0;
        bool by_mouse = false;
    };

    static Children cells(Node& node) { return node.children("children"); }
    static float usual_gap(const Theme& theme) { return 2 * ems(theme, 0.2F); }
    RowList::Shape shape() const { return {(count_ + columns_ - 1) / columns_, cell_.y + gap_}; }
    bool is_empty(std::size_t index) const {
        return index >= child_count_ || (items_.is_array() && items_[index].is_nothing());
    }

    /// Relative to its box.
    Rect cell_rect(std::size_t index) const {
        const std::size_t row = index / columns_;
        return {gap_ / 2 + static_cast<float>(index % columns_) * (cell_.x + gap_),
                gap_ / 2 + static_cast<float>(list_.start_of(row, shape()) - list_.scroll().y), cell_.x, cell_.y};
    }

    float needed_height(Node& node, std::size_t index) const {
        return cells(node).only(index).heights(cell_.x - 2 * padding_).natural + 2 * padding_;
    }

    std::optional<std::size_t> slot_under_mouse(const Rect& box) const {
        const ImVec2 mouse = ImGui::GetMousePos();
        if (!holds(box, mouse)) return std::nullopt;
        const auto column = static_cast<std::size_t>((mouse.x - box.x) / (cell_.x + gap_));
        const std::size_t index = list_.row_at(mouse.y - box.y + list_.scroll().y, shape()) * columns_ + column;
        return column < columns_ && index < count_ ? std::optional(index) : std::nullopt;
    }

    void draw_cell(Node& node, std::size_t index, const Rect& rect) {
        const Theme& theme = node.theme();
        const bool is_item = can_drag_ || (can_select_ && !is_empty(index));
        const Press state = is_item ? press(static_cast<int>(index), rect, Overlap::allowed) : Press();
        take_input(node, index, state);
        const bool is_held = held_ && held_->index == index;
        const bool is_selected = selection_.index() == index;
        const bool is_target = target_ == index || (held_ && state.focused);
        if (!paint_part(theme,
                        {SkinPart::slot, is_selected || is_target ? SkinState::selected : skin_state(state), rect})) {
            fill(rect, is_empty(index) ? with_alpha(theme.text, 0.03F) : theme.well, theme.control_rounding);
            paint_row(theme, rect, is_selected || is_target, is_empty(index) ? Press() : state, theme.control_rounding);
            const bool is_marked = is_selected || is_target;
            outline(rect, is_marked ? theme.accent : theme.border, theme.control_rounding,
                    (is_marked ? 2.0F : 1.0F) * theme.hairline);
        }
        if (is_empty(index) || (is_held && held_->by_mouse)) return;
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, ImGui::GetStyle().Alpha * (is_held ? 0.45F : 1));
        draw_child(node, index, rect);
        ImGui::PopStyleVar();
    }

    void draw_child(Node& node, std::size_t index, const Rect& rect) {
        const float needed = needed_height(node, index);
        if (needed > cell_.y) {
            seen_height_ = std::max(seen_height_, needed);
            node.invalidate();
        }
        // In a slot it is centred. Cards of text and thumbnails start level with their neighbours.
        const float spare =
            can_drag_ || count_ > child_count_ ? std::max(0.0F, std::floor((rect.height - needed) / 2)) : 0;
        const Rect inner = inset({rect.x, rect.y + spare, rect.width, needed}, padding_, padding_);
        Children child = cells(node).only(index);
        child.place(moved(inner, {-node.box().x, -node.box().y}));
        if (is_disabled_) ImGui::BeginDisabled();
        child.draw();
        if (is_disabled_) ImGui::EndDisabled();
    }

    /// Keys pick an item up, and put it down on another slot.
    void take_input(Node& node, std::size_t index, const Press& state) {
        if (can_drag_ && state.held && !is_empty(index) && !held_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
            !ImGui::IsKeyDown(ImGuiKey_Escape)) {
            held_ = {index, true};
        }
        if (!state.pressed || (held_ && held_->by_mouse)) return;
        const bool by_keys = !ImGui::IsMouseReleased(ImGuiMouseButton_Left);
        if (held_) return move(node, std::exchange(held_, std::nullopt)->index, index);
        if (is_empty(index)) return;
        if (can_drag_ && by_keys) held_ = {index, false};
        if (!can_select_) return;
        selection_.select(node, items_[index], index);
        node.trigger("action", {}, Value::object({{"index", index}}));
    }

    void follow_drag(Node& node) {
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            const std::size_t from = std::exchange(held_, std::nullopt)->index;
            if (target_) move(node, from, *target_);
            return;
        }
        const Rect box = node.box();
        const float y = ImGui::GetMousePos().y;
        const float beyond = y - std::clamp(y, box.y + gap_, std::max(box.y + gap_, box.max().y - gap_));
        if (ImGui::IsMousePosValid())
            list_.scroll_by(std::round(std::clamp(beyond, -cell_.y, cell_.y) * 10 * ImGui::GetIO().DeltaTime));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        if (detail::begin_tooltip()) {
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            ImGui::Dummy(cell_);
            draw_child(node, held_->index, {corner.x, corner.y, cell_.x, cell_.y});
            ImGui::Dummy({0, 0});
            ImGui::EndTooltip();
        }
        ImGui::PopStyleVar();
    }

    void move(Node& node, std::size_t from, std::size_t to) {
        if (from == to) return;
        Value items = items_;
        while (items.size() <= to) items.push(nullptr);
        items.edit(to) = items_[from];
        items.edit(from) = items_[to].is_defined() ? items_[to] : Value(nullptr);
        if (can_select_ && (selection_.index() == from || selection_.index() == to)) {
            const std::size_t now = selection_.index() == from ? to : from;
            selection_.select(node, items[now], now);
        }
        cells(node).write_items(std::move(items));
        node.trigger("action", {}, Value::object({{"index", to}, {"from", from}}));
    }

    /// Undefined unless the children are a template's.
    Value items_;
    ItemSelection selection_;
    std::size_t child_count_ = 0;
    std::size_t count_ = 0;
    /// 0 for as many as fit.
    std::size_t fixed_columns_ = 0;
    std::size_t columns_ = 1;
    float least_width_ = 1;
    float gap_ = 0;
    float padding_ = 0;
    ImVec2 cell_{1, 1};
    float measured_width_ = -1;
    /// Of the tallest cell that has been drawn at that width.
    float seen_height_ = 0;
    bool can_select_ = false;
    bool can_drag_ = false;
    bool is_disabled_ = false;
    std::optional<Held> held_;
    std::optional<std::size_t> target_;
    std::optional<std::size_t> revealed_;
    Line nothing_;
    RowList list_;
};

}  // namespace

WidgetFactory grid_widget() { return widget<Grid>(); }

}  // namespace ima2ui::tools
