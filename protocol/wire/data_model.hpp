#pragma once

// Writes to a surface's data model, within `Limits::data_bytes` and `Limits::surface_padding`.

#include <ima2ui/surface.hpp>

#include "protocol/base/pointer.hpp"

namespace ima2ui::detail {

/// What lies within a value. It takes linear time.
DataSize size_of(const Value& value);
/// What writing at a path would add on the way there: keys, containers and padding.
DataSize size_of_way(const Value& root, const Pointer& path);
/// The limit that a data model of this size is past, if any.
std::optional<Error> excess(DataSize size, const Limits& limits);

/// As `write`. `sent` is the size of a value from the agent, measured as its message was decoded so that no frame
/// pays for that. What the host or the user writes is refused only for its padding.
std::optional<Error> write_data(Surface& surface, const Pointer& path, Value value, const Limits& limits,
                                std::optional<DataSize> sent = std::nullopt);

}  // namespace ima2ui::detail
