#include "protocol/client/state_write.hpp"

#include "protocol/client/language.hpp"
#include "protocol/evaluate/stand_ins.hpp"
#include "protocol/wire/data_model.hpp"

namespace ima2ui::detail {
namespace {

/// Null for one that has no parts to keep.
Value default_with_parts(Environment& environment, const Surface& surface, std::string_view key) {
    const Value preset = environment.options.language->default_of(environment, surface, key);
    return preset.is_array() || preset.is_object() ? preset : Value(nullptr);
}

/// A stand-in takes each write to a part of its state, and goes when all of that is replaced.
void update_stand_in(Surface& surface, const Pointer& path, Value value, const Limits& limits) {
    const Value& stand_ins = surface.secrets[stand_ins_key];
    if (!(path.size() == 0 ? stand_ins : stand_ins[path[0]]).is_defined()) return;
    // It may have another shape, with no place for the value.
    std::ignore =
        write(surface.secrets.edit(stand_ins_key), path, path.size() > 1 ? std::move(value) : Value(), limits);
}

}  // namespace

std::optional<Error> write_keeping_default(Environment& environment, Surface& surface, const Pointer& path, Value value,
                                           std::optional<DataSize> sent) {
    const Limits& limits = environment.options.limits;
    if (surface.language == nullptr) return write_data(surface, path, std::move(value), limits, sent);
    const bool has_default = path.size() > 1 && !surface.data_model[path[0]].is_defined();
    const Pointer whole = has_default ? Pointer() / Value(path[0]) : Pointer();
    const Value preset = has_default ? default_with_parts(environment, surface, path[0]) : Value(nullptr);
    const Value stand_in = has_default && may_have_secrets(surface)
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
    if (stand_in != preset) surface.secrets.edit(stand_ins_key).set(path[0], stand_in);
    update_stand_in(surface, path, std::move(value), limits);
    return std::nullopt;
}

}  // namespace ima2ui::detail
