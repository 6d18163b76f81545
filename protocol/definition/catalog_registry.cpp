#include "protocol/definition/catalog_registry.hpp"

#include <algorithm>

#include "protocol/definition/spelling.hpp"

namespace ima2ui::detail {
namespace {

const CatalogDefinition::Id* find_id(const CatalogDefinition& catalog, std::string_view text) {
    const auto found = std::ranges::find(catalog.ids(), text, &CatalogDefinition::Id::text);
    return found != catalog.ids().end() ? &*found : nullptr;
}

bool serves(const CatalogDefinition::Id& id, Dialect dialect) {
    return id.first_dialect <= dialect && dialect <= id.last_dialect;
}

/// In v0.9 an inline catalog has a form of its own (client_capabilities.json).
Value inline_form(const CatalogDefinition& catalog, Dialect dialect) {
    Value schema = catalog.schema(dialect);
    if (is_v1(dialect) || dialect == Dialect::v0_8) return schema;
    Value functions = Value::array();
    for (const auto& [name, function] : schema["functions"].members()) {
        functions.push(Value::object({{"name", name},
                                      {"description", function["description"]},
                                      {"parameters", function["properties"]["args"]},
                                      {"returnType", function["properties"]["returnType"]["const"]}}));
    }
    // These components stand alone, so the members that they share cannot stay behind a local reference.
    Value components = schema["components"];
    for (const auto& [name, component] : schema["components"].members()) {
        for (std::size_t i = 0; i < component["allOf"].size(); ++i) {
            const std::string_view reference = component["allOf"][i]["$ref"].string();
            if (!reference.starts_with('#')) continue;
            components.edit(name.string()).edit("allOf").edit(i) =
                schema["$defs"][reference.substr(reference.rfind('/') + 1)];
        }
    }
    return Value::object({{"catalogId", schema["catalogId"]},
                          {"components", components},
                          {"functions", functions},
                          {"theme", schema["$defs"]["theme"]["properties"]}});
}

}  // namespace

CatalogRegistry::CatalogRegistry(const std::vector<CatalogDefinition>& catalogs) {
    for (const CatalogDefinition& catalog : catalogs) catalogs_.push_back(std::make_shared<CatalogDefinition>(catalog));
    for (std::size_t i = 0; i < catalogs_.size(); ++i) {
        const CatalogPointer base = catalogs_[i]->base();
        if (base && !find(base->id())) catalogs_.push_back(base);
    }
    if (catalogs_.empty()) return;
    for (fallback_ = catalogs_[0]; fallback_->base();) fallback_ = fallback_->base();
    fallback_ = find(fallback_->id());
}

void CatalogRegistry::add(const CatalogDefinition& catalog) {
    const CatalogPointer known = find(catalog.id());
    CatalogPointer& place = known ? *std::ranges::find(catalogs_, known) : catalogs_.emplace_back();
    place = std::make_shared<CatalogDefinition>(catalog);
    if (fallback_ == known) fallback_ = place;
}

CatalogPointer CatalogRegistry::find(std::string_view id) const {
    const auto found =
        std::ranges::find_if(catalogs_, [&](const auto& catalog) { return find_id(*catalog, id) != nullptr; });
    return found != catalogs_.end() ? *found : nullptr;
}

CatalogPointer CatalogRegistry::named(std::string_view id, Dialect dialect, const JsonPath& where,
                                      Report& report) const {
    CatalogPointer catalog = find(id);
    if (!catalog) {
        std::string known;
        for (const CatalogPointer& other : catalogs_) known += (known.empty() ? "" : ", ") + quote(other->id(dialect));
        report.violation(Code::catalog_not_found, where,
                         "The catalog " + quote(id) + " is not known here. Use one of: " + known + ".");
        return nullptr;
    }
    const CatalogDefinition::Id& entry = *find_id(*catalog, id);
    const std::string advice = catalog->id(dialect) != id ? " Use " + quote(catalog->id(dialect)) + "." : "";
    if (!serves(entry, dialect)) {
        report.violation(Code::catalog_not_found, where,
                         "The catalog " + quote(id) + " is for " + std::string(name_of(entry.first_dialect)) +
                             ", but this message is " + std::string(name_of(dialect)) + "." + advice);
    } else if (entry.is_alias) {
        report.warning(Code::catalog_not_found, where,
                       quote(id) + " is an earlier name of the catalog, which other renderers may refuse." + advice);
    }
    return catalog;
}

Value CatalogRegistry::capabilities(Dialect dialect, bool inline_catalogs) const {
    Value ids = Value::array();
    Value schemas;
    for (const CatalogPointer& catalog : catalogs_) {
        if (!serves(*find_id(*catalog, catalog->id(dialect)), dialect)) continue;
        ids.push(catalog->id(dialect));
        if (inline_catalogs) schemas.push(inline_form(*catalog, dialect));
    }
    Value supported = Value::object({{"supportedCatalogIds", ids}, {"inlineCatalogs", schemas}});
    if (dialect == Dialect::v0_8) return supported;
    // The schema of v0.9.1 requires the key "v0.9", while its A2A extension shows "v0.9.1".
    return Value::object({{"v0.9", dialect == Dialect::v0_9_1 ? supported : Value()}, {name_of(dialect), supported}});
}

}  // namespace ima2ui::detail
