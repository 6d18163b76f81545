#pragma once

#include <ima2ui/client.hpp>

#include "protocol/base/pointer.hpp"

namespace ima2ui::detail {

class Core;

/// The places in data models that a host keeps from its agents.
class ReadOnlyPaths {
public:
    Subscription add(std::string surface_id, Pointer path);

    /// Why an agent may not write there, if it is at or below one of them.
    std::optional<Error> refusal(std::string_view surface_id, const Pointer& path) const;
    /// A write there could change one of them.
    bool overlaps(std::string_view surface_id, const Pointer& path) const;
    /// What an agent writes further up, with the values at those places as they are in `model`.
    Value with_kept_values(std::string_view surface_id, const Value& model, const Pointer& path, Value value,
                           const Limits& limits) const;
    /// In OpenUI Lang a value may be only a default, which the agent could declare anew. This writes such values down.
    void pin_defaults(Core& core, Surface& surface) const;
    /// The values outlast the surface, so that creating it anew is no way round.
    void remember(const Surface& deleted);
    /// The data of a new surface.
    Value with_remembered_values(std::string_view surface_id, Value model, const Limits& limits) const;
    bool empty() const { return places_.empty(); }

private:
    struct Place {
        std::string surface_id;
        Pointer path;
        Value remembered{};
    };

    std::vector<std::shared_ptr<Place>> places_of(std::string_view surface_id) const;

    std::vector<std::weak_ptr<Place>> places_;
};

}  // namespace ima2ui::detail
