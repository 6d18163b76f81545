#pragma once

#include <ima2ui/surface.hpp>

#include <mutex>
#include <optional>

namespace ima2ui::detail {

/// The surfaces that a client will have once all that has been read is applied. Express and statements say only
/// `root = …`, so their reader must know whether that creates a surface or updates one. It runs ahead of the client
/// and on another thread, and so cannot ask it. Any thread may call these.
class KnownSurfaces {
public:
    struct Entry {
        Value id;
        Value catalog_id;
        Dialect dialect = Dialect::v0_9;
        bool has_statements = false;
        /// As in Surface; 0 for one that has only been read.
        std::uint64_t created = 0;
    };

    std::optional<Entry> find(std::string_view id) const;
    std::size_t size() const;
    /// For the reader, after it has handed the message on. No entry removes.
    void set(const Value& id, std::optional<Entry> entry);

    /// Grows with each `set`.
    std::uint64_t version() const;
    /// For the client, when it has applied all that was read by `version`. It does nothing if more has been since.
    void refresh(const State& state, std::uint64_t version);

private:
    mutable std::mutex mutex_;
    std::vector<Entry> entries_;
    std::uint64_t version_ = 0;
    std::pair<std::uint64_t, std::uint64_t> refreshed_at_;
};

}  // namespace ima2ui::detail
