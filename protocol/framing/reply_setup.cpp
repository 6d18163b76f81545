#include "protocol/framing/reply_setup.hpp"

#include <algorithm>

namespace ima2ui::detail {

const CatalogDefinition* find_catalog(const std::vector<CatalogDefinition>& catalogs, std::string_view id) {
    for (const CatalogDefinition& listed : catalogs) {
        for (const CatalogDefinition* catalog = &listed; catalog != nullptr; catalog = catalog->base().get()) {
            if (std::ranges::count(catalog->ids(), id, &CatalogDefinition::Id::text) > 0) return catalog;
        }
    }
    return nullptr;
}

ReplySetup ReplySetup::unagreed(std::vector<CatalogDefinition> catalogs, const Limits& limits) {
    ReplySetup setup{.catalogs = std::move(catalogs), .is_version_free = true, .limits = limits};
    if (!setup.catalogs.empty()) setup.dialect = setup.dialect_for(setup.catalogs[0]);
    return setup;
}

Dialect ReplySetup::dialect_for(const CatalogDefinition& catalog) const {
    if (!is_version_free) return dialect;
    // The candidate is preferred because it reads the spellings of both its neighbours.
    const auto is_older = [](const CatalogDefinition::Id& id) { return id.last_dialect < Dialect::v1_0_candidate; };
    return std::ranges::all_of(catalog.ids(), is_older) ? Dialect::v0_9 : Dialect::v1_0_candidate;
}

}  // namespace ima2ui::detail
