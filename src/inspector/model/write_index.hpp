#pragma once

#include <unordered_map>
#include <vector>

#include "protocol/base/pointer.hpp"

namespace ima2ui::inspector {

/// Which entries wrote to which data paths. Each look-up takes a binary search for each segment of the path.
class WriteIndex {
public:
    /// In the order of the entries.
    void add(std::string_view surface, const detail::Pointer& path, std::size_t entry);
    /// Drops the entries from this one on.
    void truncate(std::size_t count);
    /// The last of the first `count` entries that wrote at the path, above it or below it.
    std::optional<std::size_t> last(std::string_view surface, const detail::Pointer& path, std::size_t count) const;

private:
    struct Writers {
        std::vector<std::uint32_t> here;
        std::vector<std::uint32_t> below;
    };

    /// By a hash of the surface and the path.
    std::unordered_map<std::uint64_t, Writers> writers_;
};

}  // namespace ima2ui::inspector
