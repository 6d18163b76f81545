#pragma once

#include <ima2ui/catalog_definition.hpp>
#include <ima2ui/limits.hpp>

#include "protocol/stream_item.hpp"
#include "src/app/settings.hpp"

namespace ima2ui::app {

/// Reads the SOURCE of the command line to its end, and hands over each item as soon as it has arrived.
void read_source(const Settings& settings, const Limits& limits, const detail::ItemSink& sink);
/// For messages: the file, or "<stdin>".
std::string source_name(const Settings& settings);

/// Basic, and then those of `--catalog`, which take the widgets and functions that Basic has of the same names.
std::vector<CatalogDefinition> load_catalogs(const Settings& settings);

}  // namespace ima2ui::app
