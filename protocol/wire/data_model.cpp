// Measuring what each write replaces would cost as much as freeing it, which is spread over frames. So the estimate
// only adds. When it reaches a limit the model is measured, and for as long as that is more than half full, writes
// are counted exactly. Either way the work is linear in what was written.

#include "protocol/wire/data_model.hpp"

#include <algorithm>

#include "protocol/base/report.hpp"

namespace ima2ui::detail {
namespace {

constexpr std::int64_t slot_bytes = 16;

DataSize operator+(DataSize left, DataSize right) { return {left.bytes + right.bytes, left.holes + right.holes}; }
DataSize operator-(DataSize left, DataSize right) { return {left.bytes - right.bytes, left.holes - right.holes}; }

DataSize size_of_member(std::string_view key) { return {2 * slot_bytes + std::ssize(key)}; }

bool is_past(std::int64_t amount, std::size_t limit) { return std::cmp_greater(amount, limit); }

/// What goes with a value that is removed, or comes in its place.
DataSize change_by_removal(const Value& root, const Pointer& path) {
    const Value* parent = &root;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) parent = &child_at(*parent, path[i]);
    if (path.size() == 0 || !child_at(*parent, path[path.size() - 1]).is_defined()) return {};
    return parent->is_array() ? DataSize{.holes = 1} : DataSize() - size_of_member(path[path.size() - 1]);
}

}  // namespace

DataSize size_of(const Value& value) {
    DataSize size{std::ssize(value.string())};
    if (value.size() == 0) return size;
    for (const Value& item : value.items())
        size = size + size_of(item) + DataSize{slot_bytes, item.is_defined() ? 0 : 1};
    for (const auto& [key, member] : value.members()) size = size + size_of(member) + size_of_member(key.string());
    return size;
}

DataSize size_of_way(const Value& root, const Pointer& path) {
    // Far past any limit, and far from overflowing.
    constexpr std::size_t most_added = std::size_t{1} << 31U;
    DataSize size;
    const Value* node = &root;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Value& parent = *std::exchange(node, &child_at(*node, path[i]));
        if (node->is_defined()) continue;
        const auto index = parent.is_object() ? std::nullopt : array_index(path[i]);
        if (!index) {
            size = size + size_of_member(path[i]);
        } else if (*index < parent.size()) {
            --size.holes;
        } else {
            const auto padding = static_cast<std::int64_t>(std::min(*index - parent.size(), most_added));
            size = size + DataSize{(padding + 1) * slot_bytes, padding};
        }
    }
    return size;
}

std::optional<Error> excess(DataSize size, const Limits& limits) {
    if (is_past(size.holes, limits.surface_padding)) {
        return limit_error("The surface's arrays would have too many empty items; fill them in order",
                           "surface_padding", limits.surface_padding);
    }
    if (!is_past(size.bytes, limits.data_bytes)) return std::nullopt;
    return limit_error("The surface's data would be too large; remove some first", "data_bytes", limits.data_bytes);
}

std::optional<Error> write_data(Surface& surface, const Pointer& path, Value value, const Limits& limits,
                                std::optional<DataSize> sent) {
    const Value& model = surface.data_model;
    DataUsage& usage = surface.data_usage;
    const DataSize way = value.is_defined() ? size_of_way(model, path) : change_by_removal(model, path);
    DataSize change = way + sent.value_or(DataSize());
    // Only what grows is held against its limit, so that there is always a way back below it.
    const auto refusal = [&]() -> std::optional<Error> {
        if (!value.is_defined()) return std::nullopt;
        const DataSize after = usage.size + change;
        const bool pads = (sent ? change : way).holes > 0;
        return excess({sent && change.bytes > 0 ? after.bytes : 0, pads ? after.holes : 0}, limits);
    };
    if (path.size() == 0 && sent) {
        if (auto error = excess(*sent, limits)) return error;
        usage = {};
    }
    if (usage.is_exact || refusal()) {
        // A write that is wrong in itself says so, and costs no measuring.
        if (auto obstacle = value.is_defined() ? find_obstacle(model, path, limits) : std::nullopt) return obstacle;
        if (!usage.is_exact) usage = {size_of(model), true};
        change = way + (sent ? *sent : size_of(value)) - size_of(read(model, path));
        if (auto error = refusal()) return error;
    }
    if (auto error = write(surface.data_model, path, std::move(value), limits)) return error;
    usage.size = usage.size + change;
    usage.is_exact = usage.is_exact && (is_past(2 * usage.size.bytes, limits.data_bytes) ||
                                        is_past(2 * usage.size.holes, limits.surface_padding));
    return std::nullopt;
}

}  // namespace ima2ui::detail
