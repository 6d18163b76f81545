#include "src/inspector/panes/element_tree.hpp"

#include <algorithm>

namespace ima2ui::inspector {
namespace {

using detail::Component;

constexpr std::size_t rows_at_a_time = 50;
/// A surface with more components starts with its branches closed.
constexpr std::size_t small_surface = 200;
constexpr std::size_t most_nodes = 20'000;

}  // namespace

class ElementTree::Builder {
public:
    Builder(ElementTree& tree, Investigation& investigation, const Surface& surface)
        : tree_(tree),
          environment_(investigation.client().environment),
          surface_(surface),
          toward_(investigation.element ? investigation.element->scope : Pointer()) {}

    void add_surface() {
        const ElementName name{surface_.id, ""};
        const bool is_open = is_opened(name, true);
        tree_.nodes_.push_back({Node::Kind::surface, 0, name, surface_.id,
                                counted(surface_.components.size(), "component"), true, is_open});
        if (!is_open) return;
        add(surface_.root_id.empty() ? "root" : surface_.root_id, {}, nullptr, true);
        const Value ids = surface_.components.ids();
        for (const Value& id : ids.items()) {
            if (id == surface_.root_id || tree_.nodes_.size() >= most_nodes || has_parent(id)) continue;
            tree_.nodes_.push_back({Node::Kind::faulty,
                                    1,
                                    {surface_.id, id.text()},
                                    surface_.components.source(id.string())["component"].text(),
                                    "has no parent"});
        }
    }

private:
    bool is_opened(const ElementName& name, bool by_default) const {
        const auto found = tree_.opened_.empty() ? tree_.opened_.end() : tree_.opened_.find(key_of(name));
        return found != tree_.opened_.end() ? found->second : by_default;
    }

    bool has_parent(const Value& id) const {
        if (surface_.statements.is_defined()) {
            // A component within a statement has that as its parent, and the statement has those that name it.
            if (!surface_.statements[id.string()].is_defined()) return true;
            for (const auto& parent : Component::parents(surface_.components, id.string()).members()) {
                if (surface_.statements[parent.key.string()].is_defined()) return true;
            }
            return false;
        }
        for (const auto& [name, named] : Component::parents(surface_.components, id.string()).members()) {
            const Component* parent = Component::find(surface_.components, name.string());
            // Going through a long list for each of its children would take quadratic time.
            const auto is_long = [](const detail::Slot& slot) { return slot.ids().size() > small_surface; };
            if (std::ranges::any_of(parent->slots, is_long) || parent->slot_naming(id) != nullptr) return true;
        }
        return false;
    }

    void add(std::string_view id, const detail::Scope& scope, const detail::Place* parent, bool opens) {
        if (tree_.nodes_.size() >= most_nodes) return;
        const std::size_t depth = parent != nullptr ? parent->depth + 1 : 0;
        Node node{Node::Kind::element,
                  depth + 1,
                  {surface_.id, std::string(id), scope.path},
                  surface_.components.source(id)["component"].text()};
        const detail::Found found = find_child(environment_, surface_, id, scope, parent);
        if (found.component == nullptr) {
            node.kind = Node::Kind::faulty;
            node.note = found.absence == detail::Absence::not_arrived ? "has not arrived" : "is a placeholder";
            return tree_.nodes_.push_back(std::move(node));
        }
        if (parent != nullptr && parent->scope->path != scope.path) node.note = scope.path.text();
        node.has_children = !found.component->slots.empty();
        node.is_open = node.has_children && is_opened(node.name, opens);
        tree_.nodes_.push_back(node);
        if (!node.is_open) return;

        const detail::Place place{parent, found.component, &scope, depth};
        const bool opens_below = surface_.components.size() <= small_surface;
        for (const detail::ChildSet& set : children_of(environment_, surface_, *found.component, scope)) {
            for (std::size_t i = 0; !set.is_template() && i < set.size(); ++i)
                add(set.id(i).string(), set.is_computed() ? set.computed(i).scope : scope, &place, opens_below);
            if (set.is_template()) add_rows(set, place, node, opens_below);
        }
    }

    void add_rows(const detail::ChildSet& rows, const detail::Place& place, const Node& owner, bool opens_first) {
        const auto asked = tree_.listed_.find(key_of(owner.name));
        const std::size_t count = std::min(rows.size(), asked != tree_.listed_.end() ? asked->second : rows_at_a_time);
        for (std::size_t i = 0; i < count; ++i)
            add(rows.ids.string(), rows.row_scope(i), &place, opens_first && i == 0);
        const std::size_t selected = row_toward(rows, toward_);
        if (selected >= count && selected < rows.size())
            add(rows.ids.string(), rows.row_scope(selected), &place, false);
        if (count < rows.size())
            tree_.nodes_.push_back(
                {Node::Kind::more, owner.depth + 1, owner.name, counted(rows.size() - count, "more row")});
        if (rows.size() == 0)
            tree_.nodes_.push_back(
                {Node::Kind::no_rows, owner.depth + 1, owner.name, "No rows at", path_text(rows.path)});
    }

    ElementTree& tree_;
    detail::Environment& environment_;
    const Surface& surface_;
    Pointer toward_;
};

std::string ElementTree::key_of(const ElementName& name) {
    return Value::array({name.surface, name.component, name.scope.text()}).json();
}

void ElementTree::draw_node(Ui& ui, Investigation& investigation, const Node& node, const Rect& rect) {
    const bool is_element = node.kind == Node::Kind::element || node.kind == Node::Kind::faulty;
    const bool is_pressed = ui.selectable(rect, is_element && investigation.element == node.name).pressed;
    Line line(ui, rect, ui.ems(0.5F));
    line.skip(std::min(static_cast<float>(node.depth) * ui.ems(0.7F), rect.width * 0.6F));
    if (line.twisty(node.has_children, node.is_open) || (is_pressed && node.kind == Node::Kind::surface)) {
        opened_[key_of(node.name)] = !node.is_open;
        is_stale_ = true;
    } else if (is_pressed && node.kind == Node::Kind::more) {
        listed_.try_emplace(key_of(node.name), rows_at_a_time).first->second *= 4;
        is_stale_ = true;
    } else if (is_pressed) {
        investigation.select_element(node.name);
    }
    const bool is_fine = node.kind == Node::Kind::element || node.kind == Node::Kind::surface;
    const ImU32 color = node.kind == Node::Kind::more      ? ui.theme.link
                        : node.kind == Node::Kind::no_rows ? ui.theme.warning
                                                           : ui.theme.text;
    line.text(node.title, color, node.kind == Node::Kind::surface ? Face::strong : Face::body);
    if (is_element) line.text(node.name.component, ui.theme.muted, Face::code);
    line.text(node.note, is_fine ? mix(ui.theme.muted, ui.panel, 0.2F) : ui.theme.warning, Face::small);
}

void ElementTree::draw(Ui& ui, Investigation& investigation) {
    const State state = investigation.client().state;
    std::optional<ElementName>& selected = investigation.element;
    if (built_for_.second != investigation.selections && selected) {
        if (const Surface* surface = state.find(selected->surface)) {
            std::vector<ElementName> way =
                way_to(investigation.client().environment, *surface, selected->component, selected->scope);
            // One that was named without a scope is the first of its id.
            if (!way.empty() && selected->scope.size() == 0) selected = way.back();
            for (std::size_t i = 0; i + 1 < way.size(); ++i) opened_[key_of(way[i])] = true;
            opened_.erase(key_of({selected->surface, ""}));
        }
        reveal_.ask();
    }
    const bool is_stale = std::exchange(is_stale_, false);
    if (has_changed(built_for_, {investigation.stamp(), investigation.selections}) || is_stale) {
        nodes_.clear();
        for (const Surface& surface : state.surfaces) Builder(*this, investigation, surface).add_surface();
    }
    if (reveal_.is_due() && selected) {
        const auto node = std::ranges::find(nodes_, *selected, &Node::name);
        if (node != nodes_.end()) Ui::reveal(static_cast<std::size_t>(node - nodes_.begin()), ui.row);
    }
    Ui::rows(nodes_.size(), ui.row,
             [&](std::size_t i, const Rect& rect) { draw_node(ui, investigation, nodes_[i], rect); });
    if (nodes_.size() >= most_nodes) ui.paragraph("Close a branch to see more.", ui.theme.muted, Face::small);
}

}  // namespace ima2ui::inspector
