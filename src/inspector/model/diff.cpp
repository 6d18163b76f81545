#include "src/inspector/model/diff.hpp"

#include "protocol/base/value_storage.hpp"

#include <algorithm>

namespace ima2ui::inspector {
namespace {

using detail::Pointer;
using Kind = Difference::Kind;

class Differ {
public:
    Diff result;

    void compare(const Surface* before, const Surface* after) {
        surface_ = (after != nullptr ? after : before)->id;
        if (before == nullptr || after == nullptr) {
            const Value id = surface_;
            add({Kind::surface, surface_, before != nullptr ? id : Value(), after != nullptr ? id : Value()});
        }
        if (after == nullptr) return;
        const Surface empty;
        const Surface& old = before != nullptr ? *before : empty;
        if (before != nullptr && old.root_id != after->root_id) {
            add({Kind::surface, surface_, old.root_id, after->root_id, {}, Pointer("/root")});
        }
        compare_components(old.components, after->components);
        for (const Value& name : detail::changed_keys(old.statements, after->statements)) {
            const Value& text = after->statements[name.string()];
            if (const Value& earlier = old.statements[name.string()]; earlier != text && !is_listed(name))
                add({Kind::property, surface_, earlier, text, name, Pointer("/statement")});
        }
        compare_values(Kind::data, {}, {}, old.data_model, after->data_model);
        compare_view_state(old.ui_state, after->ui_state);
    }

private:
    void add(Difference difference) {
        result.is_cut = result.items.size() == most_differences;
        if (!result.is_cut) result.items.push_back(std::move(difference));
    }

    bool is_listed(const Value& statement) const {
        return std::ranges::any_of(result.items, [&](const Difference& one) {
            return one.component == statement && one.path == Pointer("/statement");
        });
    }

    void compare_components(const ComponentTable& before, const ComponentTable& after) {
        if (before.same(after)) return;
        const Value ids = after.ids();
        for (const Value& id : ids.items()) {
            if (result.is_cut) return;
            const Value& old = before.source(id.string());
            const Value& now = after.source(id.string());
            if (!old.is_defined()) add({Kind::component, surface_, {}, now, id});
            if (old.is_defined()) compare_values(Kind::property, id, {}, old, now);
        }
    }

    void compare_values(Kind kind, const Value& component, const Pointer& path, const Value& before,
                        const Value& after) {
        if (result.is_cut || before.same(after)) return;
        const auto compare_parts = [&](const Value& key, const Value& old, const Value& now) {
            if (!old.same(now)) compare_values(kind, component, path / key, old, now);
        };
        // A property reads best whole, and data path by path.
        const bool descends = before.kind() == after.kind() && (kind == Kind::data || path.size() == 0);
        if (descends && after.is_array()) {
            for (std::size_t i = 0; i < std::max(before.size(), after.size()) && !result.is_cut; ++i) {
                if (!before[i].same(after[i])) compare_parts(std::to_string(i), before[i], after[i]);
            }
        } else if (descends && after.is_object()) {
            for (const auto& [key, now] : after.members()) compare_parts(key, before[key.string()], now);
            for (const auto& [key, old] : before.members()) {
                if (!after[key.string()].is_defined()) compare_parts(key, old, {});
            }
        } else if (before != after) {
            add({kind, surface_, before, after, component, path});
        }
    }

    /// The layout is that of protocol/evaluate/ui_state.hpp. State that went with its owner is no change of its own.
    void compare_view_state(const Value& before, const Value& after) {
        if (before.same(after)) return;
        for (const auto& [id, state] : after[""].members()) {
            const Value& old = before[""][id.string()];
            compare_values(Kind::view_state, id, {}, old.is_defined() ? old : Value::object(), state);
        }
        for (const auto& [key, deeper] : after.members()) {
            if (key != "") compare_view_state(before[key.string()], deeper);
        }
    }

    std::string surface_;
};

}  // namespace

Diff diff(const State& before, const State& after) {
    Differ differ;
    // Both are in the order of creation, and a surface is only ever added at the end.
    auto next = after.surfaces.begin();
    for (const Surface& old : before.surfaces) {
        const bool lives = next != after.surfaces.end() && next->id == old.id && next->line == old.line;
        differ.compare(&old, lives ? &*next++ : nullptr);
    }
    for (; next != after.surfaces.end(); ++next) differ.compare(nullptr, &*next);
    return std::move(differ.result);
}

}  // namespace ima2ui::inspector
