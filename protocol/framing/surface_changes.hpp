#pragma once

#include "protocol/framing/reply_sink.hpp"

namespace ima2ui::detail {

enum class Flush : std::uint8_t { so_far, last };

/// The least that can happen to a surface.
struct Change {
    enum class Kind : std::uint8_t { create, component, data };
    Kind kind;
    /// The body of `createSurface`, a component, or data. Undefined data removes.
    Value value;
    std::size_t line = 0;
    /// A glimpse of something that is still being written. It is dropped in silence if it does not pass.
    bool is_preview = false;
    /// Where data goes; undefined for the whole model. For a component, its place in the message that held it.
    Value place{};
    /// The component has been added before.
    bool is_revision = false;
};

/// The changes to one surface that have been read and not yet handed on.
///
/// They go out in as few messages as possible. If those are refused, the changes are offered one by one, up to the
/// first that fails. So the state that a faulty block leaves behind does not depend on where its chunks were cut.
class SurfaceChanges {
public:
    SurfaceChanges(ReplySink& sink, const Pace& pace, Dialect dialect, Value surface_id)
        : sink_(sink), pace_(pace), dialect_(dialect), surface_id_(std::move(surface_id)) {}

    void add(Change change) { waiting_.push_back(std::move(change)); }
    /// Puts the creation of the surface ahead of what waits.
    void create(Value body, std::size_t line);
    /// Unless it is the last, a cycle or a forbidden parent holds things up instead of failing: later changes may mend
    /// it.
    void flush(Flush kind);

private:
    Problems offer(std::span<const Change> changes);
    Value envelope(std::string_view kind, Value body) const;
    Value data_message(const Value& path, const Value& value) const;

    ReplySink& sink_;
    const Pace& pace_;
    Dialect dialect_;
    Value surface_id_;
    std::vector<Change> waiting_;
    bool is_held_up_ = false;
};

}  // namespace ima2ui::detail
