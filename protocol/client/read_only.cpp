#include "protocol/client/read_only.hpp"

#include <algorithm>

#include "protocol/base/report.hpp"
#include "protocol/client/core.hpp"

namespace ima2ui::detail {
namespace {

/// What the agent wrote on the way may have no place for it, and then gives way.
void force_write(Value& root, const Pointer& path, const Value& value, const Limits& limits) {
    if (read(root, path) == value) return;
    Pointer way;
    for (std::size_t i = 0; find_obstacle(root, path, limits) && i < path.size(); way = way / Value(path[i++])) {
        const Value& node = read(root, way);
        const bool has_place = node.is_object() || (node.is_array() && array_index(path[i]));
        if (!has_place) std::ignore = write(root, way, Value::object(), limits);
    }
    std::ignore = write(root, path, value, limits);
}

}  // namespace

Subscription ReadOnlyPaths::add(std::string surface_id, Pointer path) {
    std::erase_if(places_, [](const auto& place) { return place.expired(); });
    auto place = std::make_shared<Place>(Place{std::move(surface_id), std::move(path)});
    places_.push_back(place);
    return place;
}

std::vector<std::shared_ptr<ReadOnlyPaths::Place>> ReadOnlyPaths::places_of(std::string_view surface_id) const {
    std::vector<std::shared_ptr<Place>> found;
    for (const std::weak_ptr<Place>& listed : places_) {
        if (auto place = listed.lock(); place && place->surface_id == surface_id) found.push_back(std::move(place));
    }
    return found;
}

std::optional<Error> ReadOnlyPaths::refusal(std::string_view surface_id, const Pointer& path) const {
    for (const auto& place : places_of(surface_id)) {
        if ((Pointer() / path).starts_with(place->path))
            return Error{Code::data_error,
                         quote(place->path.text()) + " is read-only. Bind to it, and write elsewhere."};
    }
    return std::nullopt;
}

bool ReadOnlyPaths::overlaps(std::string_view surface_id, const Pointer& path) const {
    return std::ranges::any_of(places_of(surface_id), [&](const auto& place) {
        return path.starts_with(place->path) || place->path.starts_with(path);
    });
}

Value ReadOnlyPaths::with_kept_values(std::string_view surface_id, const Value& model, const Pointer& path, Value value,
                                      const Limits& limits) const {
    for (const auto& place : places_of(surface_id)) {
        if (!place->path.starts_with(Pointer() / path)) continue;
        Pointer below;
        for (std::size_t i = path.size(); i < place->path.size(); ++i) below = below / Value(place->path[i]);
        force_write(value, below, read(model, place->path), limits);
    }
    return value;
}

void ReadOnlyPaths::pin_defaults(Core& core, Surface& surface) const {
    if (surface.language == nullptr) return;
    for (const auto& place : places_of(surface.id)) {
        const Value value = data_at(surface, place->path);
        if (value != read(surface.data_model, place->path))
            std::ignore = core.write(surface, place->path, value, std::nullopt);
    }
}

void ReadOnlyPaths::remember(const Surface& deleted) {
    for (const auto& place : places_of(deleted.id)) place->remembered = data_at(deleted, place->path);
}

Value ReadOnlyPaths::with_remembered_values(std::string_view surface_id, Value model, const Limits& limits) const {
    for (const auto& place : places_of(surface_id)) force_write(model, place->path, place->remembered, limits);
    return model.is_object() ? model : Value::object();
}

}  // namespace ima2ui::detail
