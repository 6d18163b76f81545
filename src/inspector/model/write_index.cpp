#include "src/inspector/model/write_index.hpp"

#include <algorithm>

namespace ima2ui::inspector {
namespace {

std::uint64_t extended(std::uint64_t hash, std::string_view segment) {
    return (hash ^ (hash >> 29U)) * 0x9E3779B97F4A7C15U + std::hash<std::string_view>()(segment);
}

}  // namespace

void WriteIndex::add(std::string_view surface, const detail::Pointer& path, std::size_t entry) {
    std::uint64_t hash = extended(0, surface);
    for (std::size_t i = 0; i < path.size(); ++i) {
        writers_[hash].below.push_back(static_cast<std::uint32_t>(entry));
        hash = extended(hash, path[i]);
    }
    writers_[hash].here.push_back(static_cast<std::uint32_t>(entry));
}

void WriteIndex::truncate(std::size_t count) {
    for (auto& [hash, writers] : writers_) {
        for (auto* list : {&writers.here, &writers.below})
            list->erase(std::ranges::lower_bound(*list, count), list->end());
    }
}

std::optional<std::size_t> WriteIndex::last(std::string_view surface, const detail::Pointer& path,
                                            std::size_t count) const {
    std::optional<std::size_t> latest;
    const auto consider = [&](const std::vector<std::uint32_t>& list) {
        const auto end = std::ranges::lower_bound(list, count);
        if (end != list.begin()) latest = std::max<std::size_t>(latest.value_or(0), end[-1]);
    };
    std::uint64_t hash = extended(0, surface);
    for (std::size_t depth = 0;; hash = extended(hash, path[depth++])) {
        const auto found = writers_.find(hash);
        if (found == writers_.end()) return latest;
        consider(found->second.here);
        if (depth < path.size()) continue;
        consider(found->second.below);
        return latest;
    }
}

}  // namespace ima2ui::inspector
