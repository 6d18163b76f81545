#include "src/inspector/record/recorded_catalogs.hpp"

#include <algorithm>

namespace ima2ui::inspector {
namespace {

const CatalogDefinition* with_id(std::span<const CatalogDefinition> catalogs, const Value& id) {
    const auto found = std::ranges::find_if(catalogs, [&](const CatalogDefinition& one) { return id == one.id(); });
    return found != catalogs.end() ? &*found : nullptr;
}

/// A schema lacks what only some dialects have, so a definition that is the same as ours is not replaced.
void add_differences(CatalogDefinition& catalog, const CatalogDefinition& recorded, const Value& schema) {
    const Value own = catalog.schema(Dialect::v1_0);
    for (const auto& component : recorded.components()) {
        if (own["components"][component->name] != schema["components"][component->name]) catalog.define(*component);
    }
    for (const auto& function : recorded.functions()) {
        if (own["functions"][function->name] == schema["functions"][function->name]) continue;
        FunctionDefinition& added = catalog.function(function->name) = *function;
        added.body = [](const Args&) -> Result<Value> { return Value(); };
    }
}

}  // namespace

Value catalogs_note(std::span<const CatalogDefinition> catalogs, std::optional<std::string_view> text) {
    Value list;
    for (const CatalogDefinition& catalog : catalogs) {
        const auto is_named = [&](const CatalogDefinition::Id& id) {
            return text->find(id.text) != std::string_view::npos;
        };
        if (text && std::ranges::none_of(catalog.ids(), is_named)) continue;
        Value bases = Value::array();
        for (auto base = catalog.base(); base; base = base->base()) bases.push(base->id());
        list.push(Value::object({{"extends", bases}, {"schema", catalog.schema(Dialect::v1_0)}}));
    }
    return list.is_defined() ? Value::object({{"ima2ui", "catalogs"}, {"catalogs", list}}) : Value();
}

Result<std::vector<CatalogDefinition>> catalogs_in(const Value& note, std::span<const CatalogDefinition> known) {
    std::vector<CatalogDefinition> catalogs;
    for (const Value& written : note["catalogs"].items()) {
        const Value& schema = written["schema"];
        const Result<CatalogDefinition> recorded = CatalogDefinition::from_schema(schema);
        if (!recorded)
            return Error{recorded.error().code,
                         "A catalog of this recording cannot be read. " + recorded.error().message};
        const CatalogDefinition* same = with_id(known, schema["catalogId"]);
        const CatalogDefinition* base = nullptr;
        for (const Value& id : written["extends"].items()) base = base != nullptr ? base : with_id(known, id);
        catalogs.push_back(same != nullptr   ? *same
                           : base != nullptr ? base->extend(recorded->id())
                                             : CatalogDefinition(recorded->id()));
        add_differences(catalogs.back(), *recorded, schema);
    }
    return catalogs;
}

}  // namespace ima2ui::inspector
