#include <ima2ui/agent.hpp>
#include <ima2ui/json.hpp>

#include <fstream>
#include <sstream>

namespace ima2ui::agent {
namespace {

/// The candidate's documents and those of 1.0 both say "1.0", and those of v0.9 say nothing.
std::optional<Dialect> dialect_of(const Value& document) {
    const std::string version = document["protocolVersion"].text();
    const std::string text = document.json();
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (version == "1.0" || (version.empty() && has("/v1_0/"))) {
        return has(R"("call":)") && !has(R"("@call":)") ? Dialect::v1_0_candidate : Dialect::v1_0;
    }
    if (version.empty()) return has("/v0_9/") ? std::optional(Dialect::v0_9) : std::nullopt;
    return dialect_named(version.starts_with('v') ? version : "v" + version);
}

}  // namespace

Result<CatalogConfig> CatalogConfig::from_schema(const Value& document, const CatalogDefinition::Overrides& overrides) {
    std::vector<Diagnostic> warnings;
    const Result<CatalogDefinition> definition = CatalogDefinition::from_schema(document, overrides, &warnings);
    if (!definition) return definition.error();
    CatalogConfig config(*definition);
    config.warnings = std::move(warnings);
    config.dialect = overrides.dialect ? overrides.dialect : dialect_of(document);
    config.instructions = document["instructions"].string();
    return config;
}

FunctionDefinition& CatalogConfig::agent_function(const std::string& name, std::string description) {
    const FunctionDefinition* declared = definition.find_function(name);
    FunctionDefinition& function =
        agent_functions.emplace_back(declared != nullptr ? *declared : FunctionDefinition{name});
    if (!description.empty()) function.description = std::move(description);
    return function;
}

Result<CatalogConfig> CatalogConfig::from_path(const std::filesystem::path& path,
                                               const CatalogDefinition::Overrides& overrides) {
    const auto failure = [&](Code code, const std::string& reason) {
        return Error{code, path.string() + ": " + reason};
    };
    const std::ifstream file(path, std::ios::binary);
    if (!file) return failure(Code::catalog_not_found, "The file cannot be opened.");
    std::ostringstream text;
    text << file.rdbuf();
    const Result<Value> document = parse_json(text.view());
    Result<CatalogConfig> config = document ? from_schema(*document, overrides) : document.error();
    if (!config) return failure(config.error().code, config.error().message);
    return config;
}

}  // namespace ima2ui::agent
