// `convert` and `catalog`, which write documents for other programs to read.

#include <algorithm>

#include "protocol/convert_items.hpp"
#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"

namespace ima2ui::app {

int convert_command(const Settings& settings, const std::string& target) {
    const Conversion conversion =
        detail::convert_items([&](const detail::ItemSink& sink) { read_source(settings, {}, sink); },
                              dialect_named(target).value(), load_catalogs(settings));
    print_problems(stderr, source_name(settings), conversion.issues);
    if (conversion.messages.empty()) throw Unusable(source_name(settings) + " holds no A2UI message to convert.");
    std::string lines;
    for (const Value& message : conversion.messages) lines += message.json() + "\n";
    print(stdout, lines);
    return 0;
}

int catalog_command(const Settings& settings, const std::string& target, const std::string& id) {
    const Dialect dialect = dialect_named(target).value();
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
    print(stdout, chosen->schema(dialect).json(2) + "\n");
    return 0;
}

}  // namespace ima2ui::app
