#pragma once

#include <map>

#include "protocol/base/pointer.hpp"
#include "protocol/definition/catalog_registry.hpp"

namespace ima2ui::detail {

/// The objects that templates of v0.8 repeat over. Later dialects repeat over arrays only, so these become arrays,
/// and the keys in paths become indices.
class KeyedLists {
public:
    void add(const Pointer& path, const Value& keys);
    Pointer indexed(const Pointer& path);
    /// The value to write at a path, with its lists as arrays. Their keys are then the ones that count.
    Value with_arrays(const Pointer& path, const Value& value);

private:
    /// For the path of each list, an object from key to index.
    std::map<std::string, Value> indices_;
};

/// What has to be known of one surface, from its creation to its deletion, before any of its messages is rewritten.
struct SurfacePlan {
    /// Its default catalog, and the id to write for it.
    CatalogPointer catalog{};
    std::string catalog_id{};
    /// As they end up.
    Value theme{};
    Value data_model{};
    /// An object from each component id to the one that it gets.
    Value ids = Value::object();
    /// For each component of v0.8 in a template, an array of some of its items.
    Value items{};
    /// The lists as they end up, for bindings, and as they are so far, for writes.
    KeyedLists final_lists{};
    KeyedLists current_lists{};
    bool is_created = false;

    Value id_for(const Value& id) const { return ids[id.string()].is_defined() ? ids[id.string()] : id; }
};

struct ConversionContext {
    Dialect source;
    Dialect target;
    const CatalogRegistry& catalogs;
    SurfacePlan& plan;
    Report& report;

    /// Names what cannot be carried over: "<target> has no <what>, so <consequence>."
    void lose(const JsonPath& where, const std::string& what, const std::string& consequence) const;
};

/// The component is in the flat form, as decoding leaves it.
Value convert_component(const Value& component, const JsonPath& where, const ConversionContext& context);
Value convert_call(const Value& call, const JsonPath& where, const ConversionContext& context);

}  // namespace ima2ui::detail
