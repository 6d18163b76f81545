#pragma once

// The editor's own data. Nothing in it knows of agents.

#include <span>
#include <string>

#include "samples/common/geometry.hpp"

namespace sample {

struct Asset {
    std::string name;
    /// Of a cube that holds it.
    float size = 1;
    std::vector<Solid> solids;
};

std::span<const Asset> all_assets();
/// For a name that the library lacks, a magenta box.
const Asset& find_asset(std::string_view name);

struct Prop {
    std::string name;
    std::string asset;
    Placement placement;

    bool operator==(const Prop& other) const = default;
};

class Level {
public:
    struct Change {
        std::size_t index = 0;
        Prop prop;
    };

    /// A town in a forest, with the mistakes that creep into a level.
    Level();

    const std::vector<Prop>& props() const { return props_; }
    Mesh mesh() const;
    /// Grows with every change.
    int revision() const { return revision_; }

    /// One step of undo.
    void apply(std::vector<Change> changes);
    /// Goes on with the last step, which has changed this prop already.
    void amend(Change change);
    bool can_undo() const { return !undo_.empty(); }
    void undo();

private:
    void swap_in(std::vector<Change>& changes);

    std::vector<Prop> props_;
    std::vector<std::vector<Change>> undo_;
    int revision_ = 0;
};

}  // namespace sample
