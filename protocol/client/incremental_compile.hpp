#pragma once

#include "protocol/client/core.hpp"
#include "protocol/client/deferred_free.hpp"

namespace ima2ui::detail {

/// Takes in the `components` of a large message, a little on each frame. It works on a copy of the surface, so nothing
/// shows until the message is applied, and then all of it does.
class IncrementalCompile {
public:
    IncrementalCompile() = default;
    virtual ~IncrementalCompile() = default;
    IncrementalCompile(const IncrementalCompile&) = delete;
    IncrementalCompile& operator=(const IncrementalCompile&) = delete;

    /// Does some of the work, however late it is. True once none is left.
    virtual bool advance(const Deadline& deadline, DeferredFree& deferred_free) = 0;
    /// Gives the surface its new components, and the report their problems. It does nothing and returns false if the
    /// surface is not as it was, since the host has applied a message of its own meanwhile, or a query was answered.
    virtual bool hand_over(Surface& surface, Dialect dialect, Report& report) const = 0;
};

/// For components in JSON, and for a language's statements.
std::shared_ptr<IncrementalCompile> compile_in_steps(const Core& core, Surface surface, Dialect dialect,
                                                     const Value& sources, std::size_t line);
std::shared_ptr<IncrementalCompile> patch_in_steps(Core& core, Surface surface, const Value& entries, std::size_t line);

}  // namespace ima2ui::detail
