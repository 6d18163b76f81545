#pragma once

#include <ima2ui/catalog.hpp>
#include <ima2ui/client_options.hpp>

namespace ima2ui::standalone {

/// The tools catalog with all of the diagrams.
Catalog whole_tools_catalog();
/// Basic, tools and OpenUI's library, in that order.
std::vector<CatalogDefinition> built_in_catalogs();

/// These throw Unusable for a tag that is no locale. An empty one is en-US.
void localize_all(std::vector<CatalogDefinition>& catalogs, const std::string& locale);
Words words_in(const std::string& locale);

}  // namespace ima2ui::standalone
