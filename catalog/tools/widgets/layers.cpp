// Layers, and the Pins on it.

#include <array>

#include "catalog/tools/widgets/widgets.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t most_pins = 5000;

class Layers : public Widget {
public:
    void update(Node& node) override {
        const std::array<double, 4> bounds = bounds_in(node);
        const auto across = [&](double x) { return static_cast<float>((x - bounds[0]) / (bounds[2] - bounds[0])); };
        const auto down = [&](double y) { return static_cast<float>((y - bounds[1]) / (bounds[3] - bounds[1])); };
        const auto share = [](double length, double from, double to) {
            return static_cast<float>(std::clamp(length / std::abs(to - from), 0.0, 4.0));
        };
        Children children = node.children("children");
        left_out_.clear();
        const std::size_t count = left_out_.limit(node, "children", children.size(), most_pins);
        places_.clear();
        for (std::size_t i = 0; i < count; ++i) {
            const Node child = children.node(i);
            if (child.type() != "Pin") {
                places_.push_back({i, Shape::box, {0, 0}, {1, 1}});
                continue;
            }
            const std::optional<double> x = usable_number(child.value("x"));
            const std::optional<double> y = usable_number(child.value("y"));
            const auto is_within = [](double at, double from, double to) {
                return std::min(from, to) <= at && at <= std::max(from, to);
            };
            if (!x || !y || !is_within(*x, bounds[0], bounds[2]) || !is_within(*y, bounds[1], bounds[3])) continue;
            const ImVec2 size(share(child.number("width"), bounds[0], bounds[2]),
                              share(child.number("height"), bounds[1], bounds[3]));
            places_.push_back({i,
                               size.x <= 0   ? Shape::own
                               : size.y <= 0 ? Shape::disc
                                             : Shape::box,
                               {across(*x), down(*y)},
                               size});
        }
        left_out_.add(node, "children", count - places_.size(), "a Pin's x and y must be numbers within 'bounds'");
    }

    Widths widths(Node& node) override {
        // That tells it which of them have controls.
        for (const Place& place : places_) node.children("children").only(place.child).widths();
        return base(node).widths();
    }

    Heights heights(Node& node, float width) override { return {base(node).heights(width).natural}; }

    void arrange(Node& node, ImVec2 size) override {
        area_ = content(node, size);
        for (const Place& place : places_) {
            Children child = node.children("children").only(place.child);
            child.place(rect_for(child, place, std::max(size.x, ems(node.theme(), 3))));
        }
    }

    Rect content(Node& node, ImVec2 size) override {
        base(node).place({0, 0, size.x, std::min(size.y, base(node).heights(size.x).natural)});
        return base(node).content();
    }

    void draw(Node& node) override {
        base(node).draw();
        const Rect area = moved(area_, node.box().min());
        const Rect shown = is_small(node.theme()) ? inset(area, -node.theme().em, -node.theme().em) : area;
        ImGui::PushClipRect(shown.min(), shown.max(), true);
        for (const Place& place : places_) node.children("children").only(place.child).draw();
        ImGui::PopClipRect();
        left_out_.draw(node.theme(), area);
    }

private:
    enum class Shape : std::uint8_t { own, disc, box };
    /// From 0 to 1 across the base.
    struct Place {
        std::size_t child = 0;
        Shape shape = Shape::own;
        ImVec2 at;
        ImVec2 size;
    };

    static Children base(Node& node) { return node.children("base").only(0); }
    /// A count may be wider than the icon that it stands on.
    bool is_small(const Theme& theme) const { return area_.width < 3 * theme.em; }

    static std::array<double, 4> bounds_in(Node& node) {
        const Value given = list_in(node, "bounds");
        std::array<double, 4> bounds{};
        bool are_usable = given.size() == bounds.size();
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            are_usable = are_usable && usable_number(given[i]);
            bounds[i] = usable_number(given[i]).value_or(0);
        }
        if (are_usable && bounds[0] != bounds[2] && bounds[1] != bounds[3]) return bounds;
        if (given.size() > 0)
            node.report(Severity::warning, "bounds",
                        {Code::data_error, "'bounds' must be four numbers: left, top, right and bottom."});
        return {0, 0, 1, 1};
    }

    /// A child stays within the base, so that one at 1, 1 lies in its corner.
    Rect rect_for(Children child, const Place& place, float widest) const {
        const ImVec2 at(area_.x + place.at.x * area_.width, area_.y + place.at.y * area_.height);
        if (place.shape == Shape::box)
            return {std::round(at.x), std::round(at.y), std::ceil(place.size.x * area_.width),
                    std::ceil(place.size.y * area_.height)};
        ImVec2 size(std::ceil(place.size.x * area_.width), std::ceil(place.size.x * area_.width));
        if (place.shape == Shape::own) {
            size.x = std::min(child.widths().natural, widest);
            size.y = child.heights(size.x).natural;
        }
        Rect rect{std::round(at.x - size.x / 2), std::round(at.y - size.y / 2), size.x, size.y};
        if (place.shape == Shape::disc) return rect;
        rect.x = std::min(std::max(area_.x, rect.x), area_.max().x - size.x);
        rect.y = std::max(area_.y, std::min(rect.y, area_.max().y - size.y));
        return rect;
    }

    std::vector<Place> places_;
    Rect area_;
    LeftOut left_out_;
};

class Pin : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const Tint tint = tint_in(node);
        color_ = tint.is_neutral() ? theme.accent : color_of(theme, tint);
        ink_ = tint.is_neutral() ? theme.text : ink_of(theme, tint);
        label_.set(theme, node.value("label"), small_text(theme));
        has_child_ = node.children("child").size() > 0;
        const std::string_view type = node.children("child").node(0).type();
        needs_ground_ = type == "Text" || type == "Label" || type == "Badge" || type == "Icon";
        margin_ = type == "Text" || type == "Label" ? ems(theme, 0.2F) : 0;
        is_region_ = node.number("width") > 0;
        is_box_ = is_region_ && node.number("height") > 0;
        has_action_ = node.is_given("action");
    }

    Widths widths(Node& node) override {
        const float own = has_child_ ? node.children("child").widths().natural : dot(node.theme());
        const float width = own > 0 ? own + 2 * margin_ : 0;
        return {width, width};
    }

    Heights heights(Node& node, float width) override {
        return {has_child_ ? node.children("child").heights(width - 2 * margin_).natural : dot(node.theme())};
    }

    void arrange(Node& node, ImVec2 size) override {
        if (!has_child_) return;
        Children child = node.children("child");
        const float width = std::min(size.x, child.widths().natural + 2 * margin_);
        const float height = child.heights(width - 2 * margin_).natural;
        child_ = {std::floor((size.x - width) / 2), std::floor((size.y - height) / 2), width, height};
        child.place(inset(child_, margin_));
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const Press state = has_action_ ? press(0, box, Overlap::allowed) : Press();
        if (has_action_) node.show_destination();
        if (state.pressed) node.trigger();
        paint_shape(theme, box, state);
        if (has_child_ && needs_ground_ && box.width > 0) {
            fill(moved(child_, box.min()), with_alpha(theme.background, 0.85F),
                 margin_ > 0 ? theme.control_rounding / 2 : child_.height / 2);
            node.children("child").draw_as_label(ink_);
        } else if (has_child_) {
            node.children("child").draw();
        }
        if (!label_.empty()) draw_caption(theme, label_, caption_rect(theme, box), theme.text);
    }

    bool takes_input() const override { return has_action_; }

private:
    static float dot(const Theme& theme) { return 2 * ems(theme, 0.35F); }

    void paint_shape(const Theme& theme, const Rect& box, const Press& state) const {
        const ImU32 color = state.hovered ? mix(color_, IM_COL32_WHITE, 0.3F) : color_;
        if (is_box_) {
            fill(box, with_alpha(color, 0.16F));
            outline(box, color, 0, 2 * theme.hairline);
        } else if (is_region_) {
            fill_disc(box.center(), box.width / 2, with_alpha(color, 0.42F));
            outline(box, mix(color, IM_COL32_WHITE, 0.3F), box.width / 2, theme.hairline);
        } else if (!has_child_) {
            constexpr int segments = 12;
            fill_disc(box.center(), box.width / 2, IM_COL32(0, 0, 0, 170), segments);
            fill_disc(box.center(), box.width / 2 - 1.5F * theme.hairline, color, segments);
        }
    }

    /// Above a box and below anything else, unless the picture ends there.
    Rect caption_rect(const Theme& theme, const Rect& box) {
        const ImVec2 min = ImGui::GetWindowDrawList()->GetClipRectMin();
        const ImVec2 max = ImGui::GetWindowDrawList()->GetClipRectMax();
        const ImVec2 size = caption_size(theme, label_);
        const float width = std::min(size.x, max.x - min.x);
        const float above = box.y - size.y - theme.hairline;
        const float below = box.max().y + theme.hairline;
        const bool is_above = is_box_ ? above >= min.y : below + size.y > max.y;
        const float x = is_box_ ? box.x : std::round(box.center().x - width / 2);
        return {std::max(min.x, std::min(x, max.x - width)), is_above ? above : std::min(below, max.y - size.y), width,
                size.y};
    }

    Line label_;
    Rect child_;
    ImU32 color_ = 0;
    ImU32 ink_ = 0;
    float margin_ = 0;
    bool has_child_ = false;
    /// Text and icons would be lost on a picture of their own colour.
    bool needs_ground_ = false;
    bool is_region_ = false;
    bool is_box_ = false;
    bool has_action_ = false;
};

}  // namespace

WidgetFactory layers_widget() { return widget<Layers>(); }
WidgetFactory pin_widget() { return widget<Pin>(); }

}  // namespace ima2ui::tools
