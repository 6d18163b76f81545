#include "protocol/client/state_write.hpp"

#include "protocol/client/language.hpp"
#include "protocol/evaluate/public_defaults.hpp"
#include "protocol/wire/data_model.hpp"

namespace ima2ui::detail {
namespace {

/// Null for one that has no parts to keep.
Value default_with_parts(Environment& environment, const Surface& surface, std::string_view key) {
    const Value preset = environment.options.language->default_of(environment, surface, key);
    return preset.is_array() || preset.is_object() ? preset : Value(nullptr);
}

/// A public default takes each write to a part of its state, and goes when all of that is replaced.
void update_public_default(Surface& surface, const Pointer& path, Value value, const Limits& limits) {
    const Value& defaults = surface.secrets[public_defaults_key];
    if (!(path.size() == 0 ? defaults : defaults[path[0]]).is_defined()) return;
    // It may have another shape, with no place for the value.
    std::ignore =
        write(surface.secrets.edit(public_defaults_key), path, path.size() > 1 ? std::move(value) : Value(), limits);
}

}  // namespace

std::optional<Error> write_keeping_default(Environment& environment, Surface& surface, const Pointer& path, Value value,
                                           std::optional<DataSize> sent) {
    const Limits& limits = environment.options.limits;
    if (surface.language == nullptr) return write_data(surface, path, std::move(value), limits, sent);
    const bool has_default = path.size() > 1 && !surface.data_model[path[0]].is_defined();
    const Pointer whole = has_default ? Pointer() / Value(path[0]) : Pointer();
    const Value preset = has_default ? default_with_parts(environment, surface, path[0]) : Value(nullptr);
    const Value public_default =
        has_default && may_have_secrets(surface)
            ? default_with_parts(environment, environment.secrets().public_copy(surface), path[0])
            : preset;
    if (!preset.is_null()) {
        const auto size = sent ? std::optional(size_of(preset)) : std::nullopt;
        if (auto error = write_data(surface, whole, preset, limits, size)) return error;
    }
    if (auto error = write_data(surface, path, value, limits, sent)) {
        if (!preset.is_null()) std::ignore = write_data(surface, whole, Value(), limits);
        return error;
    }
    if (public_default != preset) surface.secrets.edit(public_defaults_key).set(path[0], public_default);
    update_public_default(surface, path, std::move(value), limits);
    return std::nullopt;
}

}  // namespace ima2ui::detail
