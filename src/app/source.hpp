#pragma once

#include <ima2ui/agent.hpp>

#include <filesystem>

#include "protocol/framing/stream_reader.hpp"
#include "src/app/settings.hpp"

namespace ima2ui::app {

/// A file, or standard input for "-".
std::string read_whole(const std::string& path);
/// Throws Unusable for a name that leads out of the folder, also by a link. The file need not exist.
std::filesystem::path file_within(const std::filesystem::path& folder, const std::string& name);
void write_whole(const std::filesystem::path& path, std::string_view bytes);

/// How the program reads a stream, given what `load_catalogs` gave. A surface in Express or OpenUI Lang that names no
/// catalog has the first of `--catalog`, or else Basic or OpenUI's library.
detail::ReadOptions read_options(const Settings& settings, const std::vector<CatalogDefinition>& catalogs);
/// Reads the SOURCE of the command line to its end, and hands over its items as they arrive.
void read_source(const Settings& settings, detail::ReadOptions options, const detail::ItemSink& sink);
/// `read_source` in two steps, so that `profile` can time the second alone.
std::string read_bytes(const Settings& settings);
void read_items(std::string_view bytes, detail::ReadOptions options, const detail::ItemSink& sink);
/// For messages: the file, or "<stdin>".
std::string source_name(const Settings& settings);

/// Basic, and then those of `--catalog`, which take the widgets and functions that Basic has of the same names.
std::vector<CatalogDefinition> load_catalogs(const Settings& settings);
/// The catalogs as a model knows them: those of `--catalog` first, and then Basic, unless one of them has all its
/// components. The tools catalog is among them only if `--catalog` gives its id, and has the diagrams of `--with`.
std::vector<agent::CatalogConfig> load_agent_catalogs(const Settings& settings);
/// Those and the tools catalog, for writing Express.
std::vector<CatalogDefinition> load_express_catalogs(const Settings& settings);
/// For OpenUI Lang: those of `--catalog`, or else the standard library.
std::vector<agent::CatalogConfig> load_openui_catalogs(const Settings& settings);

/// From the value of `--format`.
agent::Format format_named(std::string_view name);

}  // namespace ima2ui::app
