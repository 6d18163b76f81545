#pragma once

#include <ima2ui/surface.hpp>

#include <map>
#include <optional>

namespace ima2ui::detail {

class Core;

/// How the surfaces that a reply has changed were before it. The others are left alone, with all that the user does to
/// them meanwhile.
class SurfaceUndo {
public:
    /// By id. Empty for a surface that did not exist.
    using Before = std::map<std::string, std::optional<Surface>, std::less<>>;

    /// Call it before each message.
    void remember(const State& state, std::string_view surface_id);
    const Before& before() const { return before_; }
    /// These two forget it, and give what it was.
    Before forget() { return std::exchange(before_, {}); }
    Before undo(Core& core);

private:
    Before before_;
};

}  // namespace ima2ui::detail
