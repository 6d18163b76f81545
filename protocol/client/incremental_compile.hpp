#pragma once

#include "protocol/client/core.hpp"
#include "protocol/client/deferred_free.hpp"
#include "protocol/compile/arrival_check.hpp"

namespace ima2ui::detail {

/// Compiles, inserts and checks the components of a large message, a little on each frame. It works on a copy of the
/// surface, so nothing shows until the message is applied, and then all of it does.
class IncrementalCompile {
public:
    IncrementalCompile(const Core& core, Surface surface, Dialect dialect, const Value& sources, std::size_t line);
    ~IncrementalCompile() = default;
    IncrementalCompile(const IncrementalCompile&) = delete;
    IncrementalCompile& operator=(const IncrementalCompile&) = delete;

    /// Does some of the work, however late it is. True once none is left.
    bool advance(const Deadline& deadline, DeferredFree& deferred_free);
    /// Gives the surface its new components, and the report their problems. It does nothing and returns false if the
    /// surface is not as it was, since the host has applied a message of its own meanwhile.
    bool hand_over(Surface& surface, Dialect dialect, Report& report) const;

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

}  // namespace ima2ui::detail
