#include "protocol/evaluate/ui_state.hpp"

#include <algorithm>

namespace ima2ui::detail {
namespace {

constexpr std::string_view own_key;

std::string scope_key(std::string_view segment) { return "/" + std::string(segment); }

const Value& node_at(const Value& ui_state, const Pointer& scope) {
    const Value* node = &ui_state;
    for (std::size_t i = 0; i < scope.size() && node->is_defined(); ++i) node = &(*node)[scope_key(scope[i])];
    return *node;
}

Value& edit_node(Value& ui_state, const Pointer& scope) {
    Value* node = &ui_state;
    for (std::size_t i = 0; i < scope.size(); ++i) node = &node->edit(scope_key(scope[i]));
    return *node;
}

Value first_member(const Value& item, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (item[key].is_string() || item[key].is_number()) return item[key];
    }
    return {};
}

Value identity(const Value& item) { return first_member(item, {"id", "key"}); }
Value display_name(const Value& item) { return first_member(item, {"name", "title", "label"}); }

template <typename Matches>
std::optional<std::size_t> search_outward(std::size_t size, std::size_t guess, const Matches& matches) {
    guess = std::min(guess, size);
    for (std::size_t distance = 0; distance <= guess || guess + distance < size; ++distance) {
        if (guess + distance < size && matches(guess + distance)) return guess + distance;
        if (distance > 0 && distance <= guess && matches(guess - distance)) return guess - distance;
    }
    return std::nullopt;
}

/// The node for data that went from `before` to `after`; undefined if nothing is left of it.
Value followed(const Value& node, const Value& before, const Value& after) {
    if (before.same(after)) return node;
    if (!after.is_defined() || !may_be_same_item(before, after)) return {};
    Value result;
    std::size_t shift = 0;  // Modulo 2^N. Items mostly move as their neighbours did.
    for (const auto& [key, state] : node.members()) {
        if (key == own_key) {
            result.set(key, state);
            continue;
        }
        std::string segment(key.string().substr(1));
        const Value& old_item = child_at(before, segment);
        if (const auto index = array_index(segment); index && before.is_array()) {
            const auto moved = follow_item(before, after, *index, *index + shift);
            if (!moved) continue;
            shift = *moved - *index;
            segment = std::to_string(*moved);
        }
        if (Value kept = followed(state, old_item, child_at(after, segment)); kept.is_defined()) {
            result.set(scope_key(segment), std::move(kept));
        }
    }
    return result;
}

}  // namespace

const Value& view_state(const Value& ui_state, const Pointer& scope, std::string_view component_id) {
    return node_at(ui_state, scope)[own_key][component_id];
}

void set_view_state(Value& ui_state, const Pointer& scope, const Value& component_id, const Value& key, Value value) {
    edit_node(ui_state, scope).edit(own_key).edit(component_id.string()).set(key, std::move(value));
}

void forget_component(Value& ui_state, const Value& component_id) {
    const Value before = ui_state;
    for (const auto& [key, node] : before.members()) {
        if (key == own_key) {
            ui_state.edit(own_key).set(component_id, Value());
        } else {
            forget_component(ui_state.edit(key.string()), component_id);
        }
    }
}

void follow_data(Value& ui_state, const Pointer& path, const Value& before, const Value& after) {
    const Value node = node_at(ui_state, path);
    if (!node.is_defined()) return;
    Value kept = followed(node, before, after);
    if (path.size() == 0) {
        // The surface's own components stay, whatever the model is replaced with.
        kept.set(own_key, node[own_key]);
        ui_state = std::move(kept);
        return;
    }
    Value* parent = &ui_state;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) parent = &parent->edit(scope_key(path[i]));
    parent->set(scope_key(path[path.size() - 1]), std::move(kept));
}

bool may_be_same_item(const Value& before, const Value& after) {
    const Value old_identity = identity(before);
    const Value new_identity = identity(after);
    return !old_identity.is_defined() || !new_identity.is_defined() || old_identity == new_identity;
}

std::optional<std::size_t> follow_item(const Value& before, const Value& after, std::size_t index, std::size_t guess) {
    if (!after.is_array()) return std::nullopt;
    const Value& item = before[index];
    const auto find_by = [&](const auto& trait) -> std::optional<std::size_t> {
        const Value wanted = trait(item);
        if (!wanted.is_defined()) return std::nullopt;
        if (index < after.size() && trait(after[index]) == wanted) return index;
        // A twin that has not moved is not this item.
        return search_outward(after.size(), guess,
                              [&](std::size_t i) { return trait(after[i]) == wanted && trait(before[i]) != wanted; });
    };
    if (identity(item).is_defined()) return find_by(identity);
    const bool same_length = before.size() == after.size();
    // Between neighbours that are untouched, so that a row which changes on every frame costs no search.
    const auto is_untouched = [&](std::size_t i) { return i >= after.size() || before[i].same(after[i]); };
    if (same_length && is_untouched(index - 1) && is_untouched(index + 1)) return index;
    if (same_length && display_name(item).is_defined() && display_name(item) == display_name(after[index]))
        return index;
    if (const auto found = find_by([](const Value& whole) { return whole; })) return found;
    if (const auto found = find_by(display_name)) return found;

    // It changed in place, unless items came or went, another has taken that place, or all around it is new as well.
    if (!same_length || index >= after.size()) return std::nullopt;
    const bool is_renamed = display_name(item).is_defined();
    for (const std::size_t beside : {index - 1, index + 1}) {
        if (after[beside] != before[beside] && (is_renamed || after[index] == before[beside])) return std::nullopt;
    }
    return index;
}

}  // namespace ima2ui::detail
