#include <unordered_map>

#include "catalog/tools/diagrams/graph_layout.hpp"
#include "catalog/tools/diagrams/widgets.hpp"
#include "catalog/tools/diagrams/zoom_buttons.hpp"
#include "catalog/tools/widgets/reading.hpp"
#include "catalog/views/picture_paint.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t most_nodes = 20'000;
constexpr std::size_t most_edges = 40'000;
/// It starts no smaller than this, where its text can still be read.
constexpr float readable_zoom = 0.72F;
constexpr float closest_zoom = 2;
/// Below this size, in pixels, text and round corners are left out.
constexpr float smallest_text = 6;

/// Text that wraps in one way, and is drawn at any zoom.
class ZoomedText {
public:
    /// `widest` is in em.
    void set(const Theme& theme, const Value& text, const TextStyle& style, float widest) {
        constexpr std::size_t longest = 400;
        const bool is_short = text.is_string() && text.string().size() <= longest;
        text_ =
            is_short ? text : Value(detail::abridged(text.is_array() || text.is_object() ? "" : text.text(), longest));
        style_ = style;
        block_.set(theme, text_, style_);
        const float width = std::min(block_.natural_width(), std::max(block_.min_width(), ems(theme, widest)));
        size_ = block_.empty() ? ImVec2() : ImVec2(width, block_.height(width));
    }

    ImVec2 size() const { return size_; }

    /// In a rectangle that is at least its size times the zoom.
    void draw(const Theme& theme, const Rect& rect, float zoom, ImU32 color) {
        // Rounded down, so that it takes no more lines.
        TextStyle style = style_;
        style.scale = std::floor(ems(theme, style_.scale) * zoom + 0.01F) / theme.em;
        if (block_.empty() || style.scale * theme.em < smallest_text) return;
        block_.set(theme, text_, style);
        const float width = std::ceil(rect.width) + 1;
        block_.draw(theme, {std::round(rect.x), std::round(rect.center().y - block_.height(width) / 2)}, width, color);
    }

private:
    Value text_;
    TextStyle style_;
    TextBlock block_;
    ImVec2 size_;
};

class Graph : public Widget {
public:
    void update(Node& node) override {
        const Value nodes = list_in(node, "nodes");
        const Value edges = list_in(node, "edges");
        if (!nodes.same(given_nodes_) || !edges.same(given_edges_) || node.theme() != theme_) {
            given_nodes_ = nodes;
            given_edges_ = edges;
            theme_ = node.theme();
            read(node);
        }
        can_select_ = can_select(node);
        const Value& value = node.value("value");
        const auto found = value.is_string() || value.is_number() ? indices_.find(value.text()) : indices_.end();
        const std::optional<std::size_t> before =
            std::exchange(selected_, found != indices_.end() ? std::optional(found->second) : std::nullopt);
        if (selected_ && selected_ != before) wanted_in_view_ = selected_;
        if (const Value& view = node.state("view"); !is_moved_ && view.size() == 3) {
            is_moved_ = true;
            center_ = {static_cast<float>(usable_number(view[0]).value_or(0)),
                       static_cast<float>(usable_number(view[1]).value_or(0))};
            zoom_ = static_cast<float>(std::clamp(view[2].number(1), 1e-4, double{closest_zoom}));
            wanted_in_view_.reset();
        }
        nothing_.set(node.theme(), node.theme().words->no_data, small_text(node.theme()));
    }

    Widths widths(Node& node) override { return Widths::filling(ems(node.theme(), 8), ems(node.theme(), 26)); }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const double given = node.number("height");
        const ImVec2 room(width, given > 0 ? from_css(theme, given, 48, 4096) : ems(theme, 40));
        const Value& direction = node.value("direction");
        axis_ = direction == "right" ? Axis::horizontal : Axis::vertical;
        if (direction != "down" && direction != "right") {
            const float downward = fitting_zoom(layout_for(Axis::vertical), room);
            if (downward < 0.9F && fitting_zoom(layout_for(Axis::horizontal), room) > downward)
                axis_ = Axis::horizontal;
        }
        left_out_.start_from(left_out_of_data_);
        left_out_.add(node, "edges", layout().edges_left_out, "too many skip over other nodes");
        const float zoom = std::max(fitting_zoom(layout(), room), readable_zoom);
        const float height =
            given > 0 ? room.y : std::clamp(std::ceil(layout().size.y * zoom + 2 * margin()), ems(theme, 5), room.y);
        return {height, std::max(0.0F, height - ems(theme, 12))};
    }

    void arrange(Node& /*node*/, ImVec2 size) override {
        size_ = size;
        if (!is_moved_) {
            zoom_ = std::max(fitting_zoom(layout(), size), readable_zoom);
            center_ = nodes_.empty() ? ImVec2() : layout().nodes[selected_.value_or(0)].center();
        }
        if (wanted_in_view_ && *wanted_in_view_ < nodes_.size()) bring_into_view(*wanted_in_view_);
        wanted_in_view_.reset();
        keep_in_bounds();
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        paint_sunken(theme, box);
        if (nodes_.empty()) nothing_.draw(theme, box, theme.muted, 0.5F);
        const Steering input = nodes_.empty() ? Steering() : take_input(node, box);
        const Rect inner = inset(box, theme.hairline, theme.hairline);
        ImGui::PushClipRect(inner.min(), inner.max(), true);
        for_layers_in_view(box,
                           [&](const GraphLayer& layer, const Rect& view) { draw_edges(theme, box, layer, view); });
        for_layers_in_view(box, [&](const GraphLayer& layer, const Rect& view) {
            for (const GraphVertex& vertex : vertices_in(layer, view)) draw_vertex(theme, box, vertex);
        });
        if (input.is_entered)
            outline(inset(on_screen(box, layout().nodes[cursor_]), -3, -3), theme.text, theme.control_rounding,
                    theme.hairline);
        draw_position(theme, inner);
        ImGui::PopClipRect();
        left_out_.draw(theme, box);
        buttons_.draw(theme);
    }

    bool takes_input() const override { return true; }

    Rect control(ImVec2 size, std::size_t part) const override {
        const std::optional<GraphLayout>& placed = layouts_[static_cast<std::size_t>(axis_)];
        if (!placed || part >= nodes_.size()) return {};
        const Rect rect = on_screen({0, 0, size.x, size.y}, placed->nodes[part]);
        return holds({0, 0, size.x, size.y}, rect.center()) ? rect : Rect();
    }

private:
    struct Box {
        Value id;
        ZoomedText label;
        ZoomedText detail;
        Tint tint;
    };
    struct Wire {
        ZoomedText label;
        ImU32 color = 0;
        bool has_tone = false;
    };

    float margin() const { return ems(theme_, 0.6F); }
    ImVec2 padding() const { return {ems(theme_, 0.5F), ems(theme_, 0.3F)}; }
    const GraphLayout& layout() { return layout_for(axis_); }

    const GraphLayout& layout_for(Axis axis) {
        std::optional<GraphLayout>& placed = layouts_[static_cast<std::size_t>(axis)];
        if (!placed) placed = lay_out_graph(sizes_, edges_, axis, theme_.em);
        return *placed;
    }

    float fitting_zoom(const GraphLayout& placed, ImVec2 room) const {
        return std::clamp(std::min((room.x - 2 * margin()) / std::max(1.0F, placed.size.x),
                                   (room.y - 2 * margin()) / std::max(1.0F, placed.size.y)),
                          1e-4F, 1.0F);
    }

    /// The layout stays where only tones have changed, as they do while a behaviour tree runs.
    void read(Node& node) {
        const std::vector<ImVec2> sizes = std::exchange(sizes_, {});
        const std::vector<GraphEdge> edges = std::exchange(edges_, {});
        left_out_of_data_.clear();
        read_edges(node, read_nodes(node));
        const auto is_same_size = [](ImVec2 one, ImVec2 other) { return one.x == other.x && one.y == other.y; };
        const auto is_same_edge = [&](const GraphEdge& one, const GraphEdge& other) {
            return one.from == other.from && one.to == other.to && is_same_size(one.label_size, other.label_size);
        };
        if (!std::ranges::equal(sizes, sizes_, is_same_size) || !std::ranges::equal(edges, edges_, is_same_edge))
            layouts_ = {};
        cursor_ = std::min(cursor_, std::max<std::size_t>(nodes_.size(), 1) - 1);
    }

    /// Gives each one's `parent`.
    std::vector<Value> read_nodes(Node& node) {
        const std::size_t count = left_out_of_data_.limit(node, "nodes", given_nodes_.size(), most_nodes);
        std::vector<Value> parents;
        indices_.clear();
        nodes_.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            const Value& given = given_nodes_[i];
            const Value& id = given.is_object() ? given["id"] : given;
            if ((!id.is_string() && !id.is_number()) || !indices_.try_emplace(id.text(), sizes_.size()).second)
                continue;
            Box& box = nodes_[sizes_.size()];
            box.id = id;
            box.tint = tint_in(node, "nodes", given["tone"]);
            const bool has_detail = !given["detail"].is_nothing() && given["detail"] != "";
            box.label.set(
                theme_, given["label"].is_nothing() ? id : given["label"],
                {.scale = theme_.small_text, .bold = has_detail && theme_.fonts.bold != nullptr, .align = 0.5F}, 7.5F);
            box.detail.set(theme_, given["detail"], {.scale = theme_.small_text, .align = 0.5F}, 7.5F);
            const ImVec2 label = box.label.size();
            const ImVec2 detail = box.detail.size();
            sizes_.emplace_back(
                std::max({label.x, detail.x, ems(theme_, 1.5F)}) + 2 * padding().x,
                std::max(label.y + detail.y + (has_detail ? 2 * theme_.hairline : 0), theme_.em) + 2 * padding().y);
            parents.push_back(given["parent"]);
        }
        nodes_.resize(sizes_.size());
        left_out_of_data_.add(node, "nodes", count - nodes_.size(), "each needs an 'id' of its own");
        return parents;
    }

    void read_edges(Node& node, const std::vector<Value>& parents) {
        std::size_t broken = 0;
        wires_.clear();
        const auto add = [&](const Value& from, const Value& to, const Value& label, const Tint& tint) {
            const auto find = [&](const Value& id) {
                return id.is_string() || id.is_number() ? indices_.find(id.text()) : indices_.end();
            };
            const auto start = find(from);
            const auto end = find(to);
            broken += start == indices_.end() || end == indices_.end() ? 1 : 0;
            if (start == indices_.end() || end == indices_.end()) return;
            Wire& wire = wires_.emplace_back();
            wire.label.set(theme_, label, {.scale = theme_.small_text, .align = 0.5F}, 6.5F);
            wire.has_tone = !tint.is_neutral();
            wire.color = wire.has_tone ? color_of(theme_, tint) : mix(theme_.background, theme_.text, 0.42F);
            edges_.push_back({start->second, end->second, wire.label.size()});
        };
        for (std::size_t i = 0; i < parents.size(); ++i) {
            if (!parents[i].is_nothing() && parents[i] != "") add(parents[i], nodes_[i].id, Value(), nodes_[i].tint);
        }
        const std::size_t count = left_out_of_data_.limit(node, "edges", given_edges_.size(), most_edges);
        for (std::size_t i = 0; i < count; ++i) {
            const Value& given = given_edges_[i];
            add(given["from"], given["to"], given["label"], tint_in(node, "edges", given["tone"]));
        }
        left_out_of_data_.add(node, "edges", broken, "'from', 'to' and 'parent' must be the ids of nodes");
    }

    ImVec2 on_screen(const Rect& box, ImVec2 point) const {
        return {box.center().x + (point.x - center_.x) * zoom_, box.center().y + (point.y - center_.y) * zoom_};
    }

    Rect on_screen(const Rect& box, const Rect& rect) const {
        const ImVec2 corner = on_screen(box, rect.min());
        return {std::round(corner.x), std::round(corner.y), std::ceil(rect.width * zoom_),
                std::ceil(rect.height * zoom_)};
    }

    ImVec2 in_graph(const Rect& box, ImVec2 point) const {
        return {center_.x + (point.x - box.center().x) / zoom_, center_.y + (point.y - box.center().y) / zoom_};
    }

    /// What fits is centred, and the rest cannot be moved out of view.
    void keep_in_bounds() {
        for (const auto axis : {&ImVec2::x, &ImVec2::y}) {
            const float half = std::max(0.0F, size_.*axis / 2 - margin()) / zoom_;
            const float whole = layout().size.*axis;
            center_.*axis = whole <= 2 * half ? whole / 2 : std::clamp(center_.*axis, half, whole - half);
        }
    }

    void bring_into_view(std::size_t index) {
        const Rect& rect = layout().nodes[index];
        for (const auto axis : {&ImVec2::x, &ImVec2::y}) {
            const float half = std::max(0.0F, size_.*axis / 2 - margin()) / zoom_;
            center_.*axis = std::min(std::max(center_.*axis, rect.max().*axis - half), rect.min().*axis + half);
        }
    }

    template <typename Visit>
    void for_layers_in_view(const Rect& box, const Visit& visit) {
        const ImVec2 min = in_graph(box, ImGui::GetWindowDrawList()->GetClipRectMin());
        const ImVec2 max = in_graph(box, ImGui::GetWindowDrawList()->GetClipRectMax());
        const auto along = axis_ == Axis::vertical ? &ImVec2::y : &ImVec2::x;
        const std::vector<GraphLayer>& layers = layout().layers;
        for (auto layer = std::ranges::lower_bound(layers, min.*along, {}, &GraphLayer::reach);
             layer != layers.end() && layer->start <= max.*along; ++layer)
            visit(*layer, Rect{min.x, min.y, max.x - min.x, max.y - min.y});
    }

    std::span<const GraphVertex> vertices_in(const GraphLayer& layer, const Rect& view) const {
        const auto across = axis_ == Axis::vertical ? &ImVec2::x : &ImVec2::y;
        const auto first = std::ranges::partition_point(
            layer.vertices, [&](const GraphVertex& one) { return one.rect.max().*across < view.min().*across; });
        return {first, std::partition_point(first, layer.vertices.end(), [&](const GraphVertex& one) {
                    return one.rect.min().*across <= view.max().*across;
                })};
    }

    std::optional<std::size_t> node_at(const Rect& box, ImVec2 point) {
        const ImVec2 place = in_graph(box, point);
        std::optional<std::size_t> found;
        for_layers_in_view(box, [&](const GraphLayer& layer, const Rect& /*view*/) {
            for (const GraphVertex& vertex : vertices_in(layer, {place.x, place.y, 0, 0})) {
                if (vertex.kind == GraphVertex::Kind::node && holds(vertex.rect, place)) found = vertex.index;
            }
        });
        return found;
    }

    /// The nearest that lies that way, where a step aside counts double.
    std::size_t node_toward(ImVec2 way) {
        const std::vector<Rect>& rects = layout().nodes;
        const Rect& from = rects[cursor_];
        std::size_t best = cursor_;
        float least = std::numeric_limits<float>::infinity();
        for (std::size_t i = 0; i < rects.size(); ++i) {
            const ImVec2 apart(rects[i].center().x - from.center().x, rects[i].center().y - from.center().y);
            const float ahead = apart.x * way.x + apart.y * way.y;
            const float distance = ahead + 2 * std::abs(apart.x * way.y - apart.y * way.x);
            const float clear =
                (std::abs(way.x) * (from.width + rects[i].width) + std::abs(way.y) * (from.height + rects[i].height)) /
                2;
            if (ahead < clear - 1 || distance >= least) continue;
            best = i;
            least = distance;
        }
        return best;
    }

    Steering take_input(Node& node, const Rect& box) {
        const ZoomButtons::Wish wish = buttons_.take_input(node.theme(), box);
        const Steering input = steer(0, box, Zooming::on);
        const float farthest = fitting_zoom(layout(), size_);
        const ImVec2 pivot = input.press.hovered && !input.is_entered ? ImGui::GetMousePos() : box.center();
        const ImVec2 kept = in_graph(box, pivot);
        const float steps = input.zoom + wish.zoom;
        const bool moves =
            steps != 0 || wish.fits || input.drag.x != 0 || input.drag.y != 0 || input.step.x != 0 || input.step.y != 0;
        if (moves) {
            zoom_ = wish.fits ? farthest
                              : std::clamp(zoom_ * std::pow(1.2F, steps), std::min(farthest, zoom_), closest_zoom);
            center_ = {kept.x - (pivot.x + input.drag.x - box.center().x) / zoom_,
                       kept.y - (pivot.y + input.drag.y - box.center().y) / zoom_};
            is_moved_ = has_unsaved_view_ = true;
        }
        if (!input.is_entered && selected_) cursor_ = *selected_;
        if (input.step.x != 0 || input.step.y != 0) cursor_ = node_toward(input.step);
        if (input.is_entered) bring_into_view(cursor_);
        keep_in_bounds();
        if (!input.press.held && std::exchange(has_unsaved_view_, false))
            node.set_state("view", Value::array({center_.x, center_.y, zoom_}));

        hovered_ = input.press.hovered && can_select_ ? node_at(box, ImGui::GetMousePos()) : std::nullopt;
        const std::optional<std::size_t> pressed = input.activates       ? cursor_
                                                   : input.press.pressed ? hovered_
                                                                         : std::nullopt;
        if (pressed && can_select_) {
            node.write("value", nodes_[*pressed].id);
            node.trigger();
        }
        return input;
    }

    void draw_edges(const Theme& theme, const Rect& box, const GraphLayer& layer, const Rect& view) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const bool is_detailed = zoom_ * theme.em >= smallest_text;
        const bool runs_down = axis_ == Axis::vertical;
        const auto across = runs_down ? &ImVec2::x : &ImVec2::y;
        const float arrow = 0.24F * theme.em * zoom_;
        // From afar many fall on the same pixels, and so do those that lead far out of view.
        const auto cell = [&](ImVec2 point, float ImVec2::* axis) {
            const float reach = 2 * std::max(box.width, box.height);
            return std::floor(std::clamp(point.*axis - box.center().*axis, -reach, reach) / 2);
        };
        std::array<float, 4> last{};
        for (const GraphSegment& segment : layer.segments) {
            const auto [low, high] = std::minmax(segment.start.*across, segment.end.*across);
            if (high < view.min().*across || low > view.max().*across) continue;
            const ImVec2 start = on_screen(box, segment.start);
            const ImVec2 end = on_screen(box, segment.end);
            const Wire& wire = wires_[segment.edge];
            const std::array pixels{cell(start, &ImVec2::x), cell(start, &ImVec2::y), cell(end, &ImVec2::x),
                                    cell(end, &ImVec2::y)};
            if ((std::exchange(last, pixels) == pixels && !wire.has_tone) || !has_room_to_draw()) continue;
            list.PathLineTo(start);
            if (is_detailed && low != high) {
                const ImVec2 middle((start.x + end.x) / 2, (start.y + end.y) / 2);
                constexpr int pieces = 12;
                list.PathBezierCubicCurveTo(runs_down ? ImVec2(start.x, middle.y) : ImVec2(middle.x, start.y),
                                            runs_down ? ImVec2(end.x, middle.y) : ImVec2(middle.x, end.y), end, pieces);
            } else {
                list.PathLineTo(end);
            }
            stroke_path(wire.color, wire.has_tone && is_detailed ? 2 * theme.hairline : theme.hairline);
            const ImVec2 way(runs_down ? 0 : 0.75F * arrow, runs_down ? 0.75F * arrow : 0);
            if (is_detailed && segment.has_arrow_at_end)
                paint_triangle({end.x - way.x, end.y - way.y}, arrow, runs_down ? ImGuiDir_Down : ImGuiDir_Right,
                               wire.color);
            if (is_detailed && segment.has_arrow_at_start)
                paint_triangle({start.x + way.x, start.y + way.y}, arrow, runs_down ? ImGuiDir_Up : ImGuiDir_Left,
                               wire.color);
        }
    }

    void draw_vertex(const Theme& theme, const Rect& box, const GraphVertex& vertex) {
        if (vertex.kind == GraphVertex::Kind::bend || !has_room_to_draw()) return;
        const Rect rect = on_screen(box, vertex.rect);
        const bool is_detailed = zoom_ * theme.em >= smallest_text;
        if (vertex.kind == GraphVertex::Kind::label) {
            Wire& wire = wires_[vertex.index];
            if (!is_detailed) return;
            fill(inset(rect, -2 * theme.hairline, -theme.hairline), theme.background, theme.control_rounding / 2);
            return wire.label.draw(theme, rect, zoom_, wire.has_tone ? theme.readable(wire.color) : theme.muted);
        }
        Box& own = nodes_[vertex.index];
        const bool is_selected = selected_ == vertex.index;
        const ImU32 color = color_of(theme, own.tint);
        if (!is_detailed) return fill(rect, is_selected ? theme.accent : color);
        const float rounding = theme.control_rounding * zoom_;
        const float strength = (own.tint.is_neutral() ? 0.16F : 0.24F) + (hovered_ == vertex.index ? 0.1F : 0);
        fill(rect, mix(theme.background, with_alpha(color, 1), strength), rounding);
        outline(rect, own.tint.is_neutral() ? theme.border : color, rounding, theme.hairline);
        if (is_selected)
            outline(inset(rect, -2 * theme.hairline, -2 * theme.hairline), theme.link, rounding + 2 * theme.hairline,
                    2 * theme.hairline);
        Rect rest = inset(rect, padding().x * zoom_, padding().y * zoom_);
        own.detail.draw(theme, take_bottom(rest, own.detail.size().y * zoom_), zoom_,
                        mix(theme.text, theme.muted, 0.55F));
        own.label.draw(theme, rest, zoom_, theme.text);
    }

    /// Thin bars along the edges say that there is more, and where.
    void draw_position(const Theme& theme, const Rect& inner) {
        const float thickness = 3 * theme.hairline;
        for (const auto axis : {&ImVec2::x, &ImVec2::y}) {
            const float room = size_.*axis;
            const float whole = layout().size.*axis * zoom_ + 2 * margin();
            if (whole <= room + 1) continue;
            const float length = std::max(room * room / whole, theme.em);
            const float start = (center_.*axis * zoom_ + margin() - room / 2) / (whole - room) * (room - length);
            fill(axis == &ImVec2::x ? Rect{inner.x + start, inner.max().y - thickness, length, thickness}
                                    : Rect{inner.max().x - thickness, inner.y + start, thickness, length},
                 with_alpha(theme.text, 0.3F), thickness / 2);
        }
    }

    Value given_nodes_;
    Value given_edges_;
    /// What the sizes and the colours were made with.
    Theme theme_;
    std::vector<Box> nodes_;
    std::vector<Wire> wires_;
    std::unordered_map<std::string, std::size_t> indices_;
    std::vector<ImVec2> sizes_;
    std::vector<GraphEdge> edges_;
    /// By axis, made when they are first needed.
    std::array<std::optional<GraphLayout>, 2> layouts_;
    Axis axis_ = Axis::vertical;

    ImVec2 size_;
    /// The point of the layout that is in the middle of the box.
    ImVec2 center_;
    float zoom_ = 1;
    /// Until the user moves it, the view follows the box and the data.
    bool is_moved_ = false;
    bool has_unsaved_view_ = false;
    bool can_select_ = false;
    std::optional<std::size_t> selected_;
    std::optional<std::size_t> hovered_;
    std::optional<std::size_t> wanted_in_view_;
    std::size_t cursor_ = 0;
    ZoomButtons buttons_;
    LeftOut left_out_of_data_;
    LeftOut left_out_;
    Line nothing_;
};

}  // namespace

WidgetFactory graph_widget() { return widget<Graph>(); }

}  // namespace ima2ui::tools
