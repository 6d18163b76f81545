#include "protocol/client/incremental_compile.hpp"

#include <algorithm>

#include "protocol/compile/arrival_check.hpp"
#include "protocol/evaluate/ui_state.hpp"

namespace ima2ui::detail {
namespace {

/// Compiles them all, then inserts them, and then checks them.
class ComponentSteps final : public IncrementalCompile {
public:
    ComponentSteps(const Core& core, Surface surface, Dialect dialect, const Value& sources, std::size_t line);

    bool advance(const Deadline& deadline, DeferredFree& deferred_free) override;
    bool hand_over(Surface& surface, Dialect dialect, Report& report) const override;

private:
    enum class Stage : std::uint8_t { compiling, inserting, checking, done };

    void step(DeferredFree& deferred_free);
    void insert_next();
    void begin(Stage stage);

    const ComponentTable before_;
    Surface draft_;
    const CompileContext context_;
    Report report_;
    ComponentBatch batch_;
    ArrivalCheck check_;
    /// The ids of those that replace a component of another type.
    std::vector<Value> retyped_;
    Stage stage_ = Stage::compiling;
    /// The next component and, while that is inserted, its next slot and child.
    std::size_t next_ = 0;
    std::size_t slot_ = 0;
    std::size_t child_ = 0;
};

ComponentSteps::ComponentSteps(const Core& core, Surface surface, Dialect dialect, const Value& sources,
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

bool ComponentSteps::advance(const Deadline& deadline, DeferredFree& deferred_free) {
    constexpr int between_looks_at_the_clock = 16;
    for (int count = 1; stage_ != Stage::done; ++count) {
        step(deferred_free);
        if (count % between_looks_at_the_clock == 0 && deadline.has_passed()) return false;
    }
    // For when the message is rejected.
    for (const Value& part : Component::storage(draft_.components)) deferred_free.hold(part);
    return true;
}

void ComponentSteps::step(DeferredFree& deferred_free) {
    if (stage_ == Stage::compiling) {
        batch_.compile(next_++, context_, report_);
        if (next_ < batch_.sources.size()) return;
        deferred_free.hold(std::move(batch_.indices));
        begin(Stage::inserting);
    } else if (next_ == batch_.compiled.size()) {
        begin(stage_ == Stage::inserting ? Stage::checking : Stage::done);
    } else if (stage_ == Stage::inserting) {
        insert_next();
    } else if (check_.examine_some(*batch_.compiled[next_])) {
        // Letting go of them all at the end would take a frame's time.
        batch_.compiled[next_++] = nullptr;
    }
}

void ComponentSteps::begin(Stage stage) {
    stage_ = stage;
    next_ = 0;
}

void ComponentSteps::insert_next() {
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

bool ComponentSteps::hand_over(Surface& surface, Dialect dialect, Report& report) const {
    const bool is_as_it_was = surface.components.same(before_) && surface.catalog == draft_.catalog &&
                              surface.root_id == draft_.root_id && dialect == context_.dialect;
    if (!is_as_it_was) return false;
    surface.components = draft_.components;
    for (const Value& id : retyped_) forget_component(surface.ui_state, id);
    report.append(report_);
    return true;
}

class StatementSteps final : public IncrementalCompile {
public:
    StatementSteps(Core& core, Surface surface, const Value& entries, std::size_t line)
        : before_(without_data(std::move(surface))),
          draft_(before_),
          report_(strictness_of(core.options), core.options.limits),
          pending_(core.start_language().begin_patch(core, draft_, entries, line, report_)) {}

    bool advance(const Deadline& deadline, DeferredFree& deferred_free) override {
        while (pending_->step()) {
            if (deadline.has_passed()) return false;
        }
        // For when the message is rejected, and for what it replaces.
        for (const Surface* one : {&before_, &std::as_const(draft_)}) {
            for (const Value& part : Component::storage(one->components)) deferred_free.hold(part);
            deferred_free.hold(one->statements);
        }
        return true;
    }

    bool hand_over(Surface& surface, Dialect /*dialect*/, Report& report) const override {
        const bool is_as_it_was = surface.components.same(before_.components) &&
                                  surface.statements.same(before_.statements) &&
                                  pending_->is_same_program(surface.program, before_.program) &&
                                  surface.catalog == before_.catalog && surface.dialect == before_.dialect;
        if (!is_as_it_was) return false;
        surface.components = draft_.components;
        surface.statements = draft_.statements;
        surface.program = draft_.program;
        surface.catalog = draft_.catalog;
        surface.language = draft_.language;
        for (const Value& id : pending_->replaced()) {
            if (surface.ui_state.is_defined()) forget_component(surface.ui_state, id);
        }
        report.append(report_);
        return true;
    }

private:
    static Surface without_data(Surface surface) {
        surface.data_model = surface.ui_state = Value();
        return surface;
    }

    const Surface before_;
    Surface draft_;
    Report report_;
    std::unique_ptr<PendingPatch> pending_;
};

}  // namespace

std::shared_ptr<IncrementalCompile> compile_in_steps(const Core& core, Surface surface, Dialect dialect,
                                                     const Value& sources, std::size_t line) {
    return std::make_shared<ComponentSteps>(core, std::move(surface), dialect, sources, line);
}

std::shared_ptr<IncrementalCompile> patch_in_steps(Core& core, Surface surface, const Value& entries,
                                                   std::size_t line) {
    return std::make_shared<StatementSteps>(core, std::move(surface), entries, line);
}

}  // namespace ima2ui::detail
