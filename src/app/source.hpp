#pragma once

#include <ima2ui/agent.hpp>

#include "protocol/stream_item.hpp"
#include "src/app/settings.hpp"

namespace ima2ui::app {

/// Reads the SOURCE of the command line to its end, and hands over each item as soon as it has arrived.
/// Express comes as a message for each statement, so that problems have their lines, unless surfaces are to be whole.
void read_source(const Settings& settings, const Limits& limits, const detail::ItemSink& sink,
                 bool wants_whole_surfaces = false);
/// The same in two steps, for timing the second.
std::string read_bytes(const Settings& settings);
void read_items(std::string_view bytes, const Settings& settings, const Limits& limits, const detail::ItemSink& sink);
/// For messages: the file, or "<stdin>".
std::string source_name(const Settings& settings);

/// Basic, and then those of `--catalog`, which take the widgets and functions that Basic has of the same names.
std::vector<CatalogDefinition> load_catalogs(const Settings& settings);
/// The same as a model knows them: those of `--catalog` first, and then Basic, unless one of them has all its
/// components. The tools catalog is among them only if `--catalog` gives its id.
std::vector<agent::CatalogConfig> load_agent_catalogs(const Settings& settings);
/// Those and the tools catalog, for reading and writing Express.
std::vector<CatalogDefinition> load_express_catalogs(const Settings& settings);
/// For OpenUI Lang: those of `--catalog`, or else the standard library.
std::vector<agent::CatalogConfig> load_openui_catalogs(const Settings& settings);
/// All that a saved reply in a format may use, the first for a surface that names none.
std::vector<CatalogDefinition> load_reply_catalogs(const Settings& settings, agent::Format format);

/// From the value of `--format`.
agent::Format format_named(std::string_view name);

}  // namespace ima2ui::app
