#include <unordered_map>

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/badge.hpp"
#include "catalog/views/data/row_cache.hpp"
#include "catalog/views/data/row_matching.hpp"
#include "catalog/views/data/values.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::tools {
namespace {

Value label_of(const Value& item) { return item["label"].is_defined() ? item["label"] : item; }
bool has_id(const Value& item) { return item["id"].is_string() || item["id"].is_number(); }

/// Each item's part of a path. Items that have no id and share a label are numbered from the second on: "Crate (2)".
std::vector<std::string> path_segments(const Value& items) {
    std::vector<std::string> segments;
    std::unordered_map<std::string, std::size_t> counts;
    for (const Value& item : items.items()) {
        std::string label = single_line(label_of(item)).text();
        if (const std::size_t count = has_id(item) ? 0 : ++counts[label]; count > 1)
            label += " (" + std::to_string(count) + ")";
        segments.push_back(std::move(label));
    }
    return segments;
}

/// What a path in `before` is in `after`: empty if it led through one of several namesakes, and that one is gone.
/// Nothing if it names no item without an id, or if its labels alone say which.
std::optional<std::string> followed_path(std::string_view path, const Value& before, const Value& after) {
    if (before.same(after) || !before.is_array()) return std::nullopt;
    const std::vector<std::string> old_segments = path_segments(before);
    const auto found = std::ranges::find_if(old_segments, [&](const std::string& segment) {
        return path.starts_with(segment) && (path.size() == segment.size() || path[segment.size()] == '/');
    });
    if (found == old_segments.end()) return std::nullopt;
    const auto index = static_cast<std::size_t>(found - old_segments.begin());
    const std::string_view rest = path.substr(found->size());
    if (rest.empty() && has_id(before[index])) return std::nullopt;

    const auto count_namesakes = [label = label_of(before[index])](const Value& items) {
        std::size_t count = 0;
        for (const Value& item : items.items()) count += !has_id(item) && label_of(item) == label ? 1 : 0;
        return count;
    };
    const std::vector<std::string> segments = path_segments(after);
    std::optional place = static_cast<std::size_t>(std::ranges::find(segments, *found) - segments.begin());
    if (count_namesakes(before) > 1 || count_namesakes(after) > 1) place = match_rows(before, after)[index];
    if (!place) return "";
    if (*place >= segments.size()) return std::nullopt;
    const auto below = rest.empty()
                           ? std::nullopt
                           : followed_path(rest.substr(1), before[index]["children"], after[*place]["children"]);
    if (below && below->empty()) return "";
    return segments[*place] + (below ? "/" + *below : std::string(rest));
}

class Tree : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        row_height_ = std::ceil(theme.em * 1.5F);
        const std::string selected_before = std::exchange(selected_, node.value("value").text());
        is_read_only_ = node.check_read_only();
        is_disabled_ = node.boolean("disabled");
        cache_.invalidate();
        const Value items = list_in(node, "items");
        if (!selected_.empty() && selected_ == selected_before && !is_read_only_) {
            if (const auto path = followed_path(selected_, items_, items); path && *path != selected_)
                node.write("value", selected_ = *path);
        }
        if (items.same(items_) && node.state("expanded").same(expanded_)) return;
        items_ = items;
        expanded_ = node.state("expanded");
        rows_.clear();
        add_rows(items_, {}, 0, node.limits());
    }

    Widths widths(Node& node) override { return Widths::filling(ems(node.theme(), 8), ems(node.theme(), 14)); }

    Heights heights(Node& node, float /*width*/) override {
        margin_ = node.theme().hairline + std::round(node.theme().em / 6);
        return RowList::heights({rows_.size(), row_height_}, visible_rows(node), 2 * margin_);
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        outline(node.box(), theme.border, theme.control_rounding, theme.hairline);
        cache_.make_room(node.box().height, row_height_);
        list_.draw(inset(node.box(), margin_, margin_), {rows_.size(), row_height_},
                   [&](std::size_t index, const Rect& rect) { draw_row(node, index, rect); });
    }

    bool takes_input() const override { return true; }
    bool must_stay() const override { return !selected_.empty(); }

    Rect control(ImVec2 size, std::size_t part) const override {
        if (part >= rows_.size()) return {};
        return {size.x / 2, margin_ + static_cast<float>(part) * row_height_ - list_.scroll().y, size.x / 2,
                row_height_};
    }

private:
    struct Row {
        Value item;
        Value key;
        std::size_t depth = 0;
        bool is_expanded = false;
    };
    struct Look {
        Line label;
        Line detail;
        Symbol icon;
        /// 0 for no tone.
        ImU32 ink = 0;
        bool is_selected = false;
    };

    /// Only through what is expanded.
    void add_rows(const Value& items, const std::string& parent_path, std::size_t depth, const Limits& limits) {
        const std::vector<std::string> segments = path_segments(items);
        for (std::size_t i = 0; i < segments.size(); ++i) {
            const Value& item = items[i];
            const std::string path = parent_path + segments[i];
            const Value key = has_id(item) ? item["id"] : Value(path);
            const bool is_expanded = item["children"].size() > 0 && depth < limits.tree_depth &&
                                     expanded_[key.text()].boolean(detail::to_boolean(item["expanded"]));
            rows_.push_back({item, key, depth, is_expanded});
            if (is_expanded) add_rows(item["children"], path + "/", depth + 1, limits);
        }
    }

    void draw_row(Node& node, std::size_t index, const Rect& rect) {
        const Theme& theme = node.theme();
        const Row& row = rows_[index];
        Look& look = cache_.at(index, [&](Look& fresh) {
            fresh.label.set(theme, label_of(row.item));
            fresh.detail.set(theme, row.item["detail"], small_text(theme));
            fresh.icon.set(row.item["icon"].string());
            const Tint tint = tint_in(node, "items", row.item["tone"]);
            fresh.ink = tint.is_neutral() ? 0 : ink_of(theme, tint);
            fresh.is_selected = !selected_.empty() && row.key.text() == selected_;
        });
        const float step = ems(theme, 0.9F);
        Rect rest = rect;
        take_left(rest, std::min(static_cast<float>(row.depth) * step, std::floor(rect.width * 0.45F)));
        const Rect toggle = take_left(rest, ems(theme, 1.25F));

        // The chevron is an item of its own, which the left and right keys reach.
        const bool is_branch = row.item["children"].size() > 0;
        const Press state = press(static_cast<int>(2 * index), rest);
        const bool is_double_clicked = state.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        paint_row(theme, rect, look.is_selected, state, theme.control_rounding * 0.7F);
        if (state.pressed && !look.is_selected && !is_read_only_ && !is_disabled_) {
            selected_ = row.key.text();
            node.write("value", row.key);
            node.trigger();
        }
        if (is_branch) {
            const Press chevron = press(static_cast<int>(2 * index + 1), toggle);
            paint_chevron(theme, toggle.center(), row.is_expanded ? ImGuiDir_Down : ImGuiDir_Right,
                          chevron.hovered ? theme.text : theme.muted);
            if (chevron.pressed || is_double_clicked) {
                Value expanded = expanded_;
                expanded.set(row.key.text(), !row.is_expanded);
                node.set_state("expanded", std::move(expanded));
            }
        }
        take_left(rest, theme.hairline);
        take_right(rest, ems(theme, 0.4F));
        look.icon.draw(rest, std::round(theme.em),
                       look.ink != 0      ? look.ink
                       : look.is_selected ? theme.link
                                          : theme.muted);
        draw_pair(theme, rest, look.label,
                  look.ink != 0  ? look.ink
                  : is_disabled_ ? theme.muted
                                 : theme.text,
                  look.detail);
    }

    Value items_;
    /// Whether each item that the user has toggled is open.
    Value expanded_;
    std::string selected_;
    bool is_read_only_ = false;
    bool is_disabled_ = false;
    std::vector<Row> rows_;
    float row_height_ = 1;
    float margin_ = 0;
    RowList list_;
    RowCache<Look> cache_;
};

}  // namespace

WidgetFactory tree_widget() { return widget<Tree>(); }

}  // namespace ima2ui::tools
