#include "protocol/client/incremental_compile.hpp"

#include <algorithm>

#include "protocol/evaluate/ui_state.hpp"

namespace ima2ui::detail {

IncrementalCompile::IncrementalCompile(const Core& core, Surface surface, Dialect dialect, const Value& sources,
                                       std::size_t line)
    : before_(surface.components),
      draft_(std::move(surface)),
      context_(core.compile_context(draft_, dialect)),
      report_(strictness_of(core.options), core.options.limits),
      batch_{sources, line},
      check_(draft_, batch_.sources, core.catalogs, report_) {
    // The host may replace these meanwhile, and they must not be freed here.
    draft_.data_model = draft_.ui_state = Value();
}

bool IncrementalCompile::advance(const Deadline& deadline, DeferredFree& deferred_free) {
    constexpr int between_looks_at_the_clock = 16;
    for (int count = 1; stage_ != Stage::done; ++count) {
        step(deferred_free);
        if (count % between_looks_at_the_clock == 0 && deadline.has_passed()) return false;
    }
    // For when the message is rejected.
    for (const Value& part : Component::storage(draft_.components)) deferred_free.hold(part);
    return true;
}

void IncrementalCompile::step(DeferredFree& deferred_free) {
    if (stage_ == Stage::compiling) {
        batch_.compile(next_++, context_, report_);
        if (next_ < batch_.sources.size()) return;
        deferred_free.hold(std::move(batch_.indices));
        begin(Stage::inserting);
    } else if (next_ == batch_.compiled.size()) {
        begin(stage_ == Stage::inserting ? Stage::checking : Stage::done);
    } else if (stage_ == Stage::inserting) {
        insert_next();
    } else {
        // Letting go of them all at the end would take a frame's time.
        check_.examine(*std::exchange(batch_.compiled[next_++], nullptr));
    }
}

void IncrementalCompile::begin(Stage stage) {
    stage_ = stage;
    next_ = 0;
}

void IncrementalCompile::insert_next() {
    constexpr std::size_t children_at_once = 4;
    const auto& component = batch_.compiled[next_];
    if (slot_ < component->slots.size()) {
        const Value children = component->slots[slot_].ids();
        const std::size_t end = std::min(child_ + children_at_once, children.size());
        Component::link(draft_.components, component->id, children, child_, end);
        child_ = end < children.size() ? end : 0;
        if (child_ == 0) ++slot_;
        return;
    }
    const Component* replaced = Component::find(before_, component->id.string());
    if (replaced != nullptr && replaced->type() != component->type()) retyped_.push_back(component->id);
    Component::store(draft_.components, component);
    slot_ = 0;
    ++next_;
}

bool IncrementalCompile::hand_over(Surface& surface, Dialect dialect, Report& report) const {
    const bool is_as_it_was = surface.components.same(before_) && surface.catalog == draft_.catalog &&
                              surface.root_id == draft_.root_id && dialect == context_.dialect;
    if (!is_as_it_was) return false;
    surface.components = draft_.components;
    for (const Value& id : retyped_) forget_component(surface.ui_state, id);
    report.append(report_);
    return true;
}

}  // namespace ima2ui::detail
