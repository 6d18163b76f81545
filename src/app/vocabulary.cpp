#include "src/app/vocabulary.hpp"

#include <algorithm>

#include "src/app/source.hpp"

namespace ima2ui::app {
namespace {

/// Gives each catalog those of the names that it has.
template <typename Has>
void prune(std::vector<agent::CatalogConfig>& catalogs,
           std::optional<std::vector<std::string>> agent::CatalogConfig::* list, const std::vector<std::string>& names,
           Has has) {
    if (names.empty()) return;
    for (agent::CatalogConfig& catalog : catalogs) (catalog.*list).emplace();
    for (const std::string& name : names) {
        const auto owner =
            std::ranges::find_if(catalogs, [&](const auto& catalog) { return has(catalog.definition, name); });
        // A name that no catalog has is left for the generator to report.
        ((owner != catalogs.end() ? *owner : catalogs.back()).*list)->push_back(name);
    }
}

}  // namespace

agent::Processor processor_for(const Settings& settings) {
    const Vocabulary& wanted = settings.vocabulary;
    const agent::Format format = format_named(wanted.format);
    std::vector<agent::CatalogConfig> catalogs =
        format == agent::Format::openui ? load_openui_catalogs(settings) : load_agent_catalogs(settings);
    std::vector<std::string> components = wanted.components;
    if (!components.empty()) components.insert(components.end(), wanted.diagrams.begin(), wanted.diagrams.end());
    prune(catalogs, &agent::CatalogConfig::components, components,
          [](const CatalogDefinition& catalog, const std::string& name) {
              return catalog.find_component(name) != nullptr;
          });
    for (agent::CatalogConfig& catalog : catalogs) {
        if (catalog.components) catalog.keep(*catalog.components);
    }
    prune(catalogs, &agent::CatalogConfig::functions, wanted.functions,
          [](const CatalogDefinition& catalog, const std::string& name) {
              return catalog.find_function(name) != nullptr;
          });
    if (!wanted.version.empty()) {
        for (agent::CatalogConfig& catalog : catalogs) catalog.dialect = dialect_named(wanted.version);
    }
    const Result<agent::Processor> processor =
        agent::Generator({.catalogs = catalogs, .format = format, .width = settings.width}).create_processor();
    if (!processor) throw Unusable(processor.error().message);
    for (const agent::CatalogConfig& catalog : catalogs) {
        const std::string& id = catalog.definition.id(processor->dialect());
        if (std::ranges::none_of(processor->catalogs(),
                                 [&](const auto& used) { return used.id(processor->dialect()) == id; }))
            throw Unusable("The catalog '" + id + "' is not of " + std::string(name_of(processor->dialect())) + ".");
    }
    return *processor;
}

}  // namespace ima2ui::app
