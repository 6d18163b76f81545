#pragma once

#include <ima2ui/agent.hpp>

namespace ima2ui::agent {

/// Null if none has that id.
const CatalogDefinition* find_catalog(const std::vector<CatalogDefinition>& catalogs, std::string_view id);

/// What a generator and a renderer have agreed on.
struct Setup {
    Dialect dialect = Dialect::v1_0;
    std::vector<CatalogDefinition> catalogs{};
    /// The catalogs' advice, for the prompt.
    std::vector<std::string> instructions{};
    /// The renderer has more than the model may use.
    bool is_pruned = false;
    /// For saved replies, which come with no agreement: a surface that names a catalog of another version takes
    /// that version.
    bool is_version_free = false;
    /// Responses are in OpenUI Lang.
    bool has_statements = false;
    std::string prompt{};
    Limits limits{};

    const CatalogDefinition* find_catalog(std::string_view id) const { return agent::find_catalog(catalogs, id); }
};

Result<Setup> negotiate(const GeneratorOptions& options, const Value& capabilities);

}  // namespace ima2ui::agent
