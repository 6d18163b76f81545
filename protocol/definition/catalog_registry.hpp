#pragma once

#include <ima2ui/catalog_definition.hpp>

#include "protocol/base/report.hpp"

namespace ima2ui::detail {

using CatalogPointer = std::shared_ptr<const CatalogDefinition>;

/// A client's catalogs, with those that they extend.
class CatalogRegistry {
public:
    explicit CatalogRegistry(const std::vector<CatalogDefinition>& catalogs);

    /// It takes the place of one with its id.
    void add(const CatalogDefinition& catalog);
    /// The catalog that an agent names. For an unknown id, reports it and gives null.
    CatalogPointer named(std::string_view id, Dialect dialect, const JsonPath& where, Report& report) const;
    CatalogPointer find(std::string_view id) const;
    /// What stands in for an unknown catalog. Null only if there are none at all.
    const CatalogPointer& fallback() const { return fallback_; }
    const std::vector<CatalogPointer>& all() const { return catalogs_; }

    /// `supportedCatalogIds` and `inlineCatalogs`, as the dialect wraps them.
    Value capabilities(Dialect dialect, bool inline_catalogs) const;

private:
    std::vector<CatalogPointer> catalogs_;
    CatalogPointer fallback_;
};

}  // namespace ima2ui::detail
