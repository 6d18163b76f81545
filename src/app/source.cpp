#include "src/app/source.hpp"

#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/diagrams.hpp>
#include <ima2ui/json.hpp>
#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>
#include <ima2ui/tools_catalog.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "protocol/client/language.hpp"
#include "src/app/agent_source.hpp"
#include "src/app/host_link.hpp"
#include "src/app/problems.hpp"
#include "src/app/system.hpp"
#include "src/standalone/catalogs.hpp"

namespace ima2ui::app {
namespace {

constexpr std::string_view tools_id = "ima2ui:tools";
constexpr std::size_t chunk_bytes = std::size_t{1} << 16U;

CatalogDefinition load_catalog(const std::string& path) {
    const Result<Value> document = parse_json(read_whole(path));
    std::vector<Diagnostic> warnings;
    Result<CatalogDefinition> catalog =
        document ? CatalogDefinition::from_schema(*document, {}, &warnings) : document.error();
    if (!catalog) throw Unusable(path + " is not a catalog. " + catalog.error().message);
    print_problems(stderr, path, warnings);
    return std::move(*catalog);
}

/// The program draws all of the diagrams, but tells a model only of those that it is asked to.
Catalog tools_with(const std::function<bool(const char* diagram)>& is_wanted) {
    Catalog catalog = tools_catalog();
    if (is_wanted("Graph")) add_graph(catalog);
    if (is_wanted("Timeline")) add_timeline(catalog);
    if (is_wanted("Curve")) add_curve(catalog);
    return catalog;
}

void require_file(const Settings& settings) {
    if (is_agent(settings)) throw Unusable("This command reads a file or standard input, not a live agent.");
}

}  // namespace

std::string read_whole(const std::string& path) {
    std::string text;
    read_chunks(path, [&](std::string_view chunk) { text += chunk; });
    return text;
}

std::filesystem::path file_within(const std::filesystem::path& folder, const std::string& name) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path root = fs::weakly_canonical(fs::absolute(folder.empty() ? "." : folder), error);
    const fs::path file = fs::weakly_canonical(root / as_path(name), error);
    const fs::path relative = file.lexically_relative(root);
    // A link that leads nowhere yet is not resolved, but would be written through.
    if (error || relative.empty() || *relative.begin() == ".." || name.find('\0') != std::string::npos ||
        fs::is_symlink(file, error))
        throw Unusable(name + " is outside the folder " + root.string() + ".");
    return file;
}

void write_whole(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes << std::flush))
        throw Unusable("Cannot write " + path.string() + ": " + std::strerror(errno) + ".");
}

detail::ReadOptions read_options(const Settings& settings, const std::vector<CatalogDefinition>& catalogs) {
    // As `load_catalogs` lists them: Basic, tools, OpenUI's library, and then the files.
    const CatalogDefinition& library = catalogs[2];
    std::vector<CatalogDefinition> given;
    given.reserve(settings.catalog_files.size());
    auto next_file = catalogs.begin() + 3;
    for (const std::string& path : settings.catalog_files)
        given.push_back(path == tools_id ? catalogs[1] : *next_file++);

    std::vector<CatalogDefinition> for_express = given;
    for_express.insert(for_express.end(), catalogs.begin(), catalogs.begin() + 2);
    detail::ReplySetup setup = detail::ReplySetup::unagreed(std::move(for_express), {});
    setup.is_strict = settings.strict;
    setup.statement_catalogs = std::move(given);
    setup.statement_catalogs.push_back(library);
    setup.open_statements = openui_lang(library)->block_reader();
    return {.setup = std::move(setup)};
}

void read_source(const Settings& settings, detail::ReadOptions options, const detail::ItemSink& sink) {
    if (settings.text) return read_items(*settings.text, std::move(options), sink);
    require_file(settings);
    detail::StreamReader reader(std::move(options), sink);
    const auto feed = [&](std::string_view chunk) { reader.feed(chunk); };
    settings.host ? settings.host->read(feed) : read_chunks(settings.source, feed);
    reader.finish();
}

std::string read_bytes(const Settings& settings) {
    require_file(settings);
    return read_whole(settings.source);
}

void read_items(std::string_view bytes, detail::ReadOptions options, const detail::ItemSink& sink) {
    detail::StreamReader reader(std::move(options), sink);
    for (std::size_t at = 0; at < bytes.size(); at += chunk_bytes) reader.feed(bytes.substr(at, chunk_bytes));
    reader.finish();
}

std::string source_name(const Settings& settings) {
    if (is_agent(settings)) return agent_name(settings);
    return settings.source == "-" ? "<stdin>" : settings.source;
}

std::vector<CatalogDefinition> load_catalogs(const Settings& settings) {
    std::vector<CatalogDefinition> catalogs = built_in_catalogs();
    localize_all(catalogs, settings.look.locale);
    for (const std::string& path : settings.catalog_files) {
        if (path == tools_id) continue;
        catalogs.push_back(load_catalog(path));
        catalogs.back().adopt(catalogs.front());
    }
    return catalogs;
}

std::vector<agent::CatalogConfig> load_agent_catalogs(const Settings& settings) {
    const CatalogDefinition basic = basic_catalog();
    std::vector<agent::CatalogConfig> catalogs;
    const Vocabulary& wanted = settings.vocabulary;
    if (!wanted.diagrams.empty() && std::ranges::count(settings.catalog_files, tools_id) == 0)
        throw Unusable("--with adds to the tools catalog, so it needs --catalog ima2ui:tools.");
    bool needs_basic = true;
    for (const std::string& path : settings.catalog_files) {
        if (path == tools_id) {
            catalogs.emplace_back(tools_with([&](const char* name) {
                return std::ranges::count(wanted.diagrams, name) + std::ranges::count(wanted.components, name) > 0;
            }));
            needs_basic = false;
            continue;
        }
        const Result<Value> document = parse_json(read_whole(path));
        const Result<agent::CatalogConfig> config =
            document ? agent::CatalogConfig::from_schema(*document) : document.error();
        if (!config) throw Unusable(path + " is not a catalog. " + config.error().message);
        catalogs.push_back(*config);
        needs_basic = needs_basic && std::ranges::any_of(basic.components(), [&](const auto& component) {
                          return config->definition.find_component(component->name) == nullptr;
                      });
    }
    if (needs_basic) catalogs.emplace_back(basic);
    return catalogs;
}

std::vector<CatalogDefinition> load_express_catalogs(const Settings& settings) {
    std::vector<CatalogDefinition> catalogs;
    for (const agent::CatalogConfig& config : load_agent_catalogs(settings))
        catalogs.push_back(config.definition.id() == tools_id ? whole_tools_catalog() : config.definition);
    if (std::ranges::count(settings.catalog_files, tools_id) == 0) catalogs.push_back(whole_tools_catalog());
    return catalogs;
}

std::vector<agent::CatalogConfig> load_openui_catalogs(const Settings& settings) {
    std::vector<agent::CatalogConfig> catalogs = load_agent_catalogs(settings);
    catalogs.erase(catalogs.begin() + std::ssize(settings.catalog_files), catalogs.end());
    // OpenUI Lang is specified for the release candidate of v1.0.
    if (catalogs.empty()) catalogs.emplace_back(openui_catalog()).dialect = Dialect::v1_0_candidate;
    return catalogs;
}

agent::Format format_named(std::string_view name) {
    if (name == "openui") return agent::Format::openui;
    return name == "express" ? agent::Format::express : agent::Format::json;
}

}  // namespace ima2ui::app
