#include <algorithm>

#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"
#include "src/app/stream_schema.hpp"

namespace ima2ui::app {

Value catalog_schema(const Settings& settings, const CatalogSettings& wanted) {
    const Dialect dialect = dialect_named(wanted.target).value();
    const std::string& id = wanted.id;
    const std::vector<CatalogDefinition> catalogs = load_catalogs(settings);
    const CatalogDefinition* chosen = settings.catalog_files.empty() ? &catalogs.front() : &catalogs.back();
    if (!id.empty()) {
        const auto named = std::ranges::find_if(catalogs, [&](const CatalogDefinition& catalog) {
            return std::ranges::count(catalog.ids(), id, &CatalogDefinition::Id::text) > 0;
        });
        std::string known;
        for (const CatalogDefinition& catalog : catalogs) known += " " + catalog.id(dialect);
        if (named == catalogs.end()) throw Unusable("There is no catalog '" + id + "'. There are:" + known);
        chosen = &*named;
    }
    return wanted.is_for_streams ? stream_schema(*chosen, dialect) : chosen->schema(dialect);
}

int catalog_command(const Settings& settings, const CatalogSettings& wanted) {
    print(stdout, catalog_schema(settings, wanted).json(2) + "\n");
    return 0;
}

}  // namespace ima2ui::app
