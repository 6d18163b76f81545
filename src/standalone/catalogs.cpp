#include "src/standalone/catalogs.hpp"

#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/diagrams.hpp>
#include <ima2ui/locale.hpp>
#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/tools_catalog.hpp>

#include "src/standalone/options.hpp"

namespace ima2ui::standalone {
namespace {

template <typename Localized>
void localize_or_throw(Localized& localized, const std::string& locale) {
    if (locale.empty()) return;
    if (const std::optional<Error> failure = localize(localized, locale)) throw Unusable(failure->message);
}

}  // namespace

Catalog whole_tools_catalog() {
    Catalog catalog = tools_catalog();
    add_graph(catalog);
    add_timeline(catalog);
    add_curve(catalog);
    return catalog;
}

std::vector<CatalogDefinition> built_in_catalogs() {
    return {basic_catalog(), whole_tools_catalog(), openui_catalog()};
}

void localize_all(std::vector<CatalogDefinition>& catalogs, const std::string& locale) {
    for (CatalogDefinition& catalog : catalogs) localize_or_throw(catalog, locale);
}

Words words_in(const std::string& locale) {
    Words words;
    localize_or_throw(words, locale);
    return words;
}

}  // namespace ima2ui::standalone
