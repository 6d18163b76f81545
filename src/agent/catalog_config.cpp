#include <ima2ui/agent.hpp>
#include <ima2ui/json.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "src/agent/vocabulary.hpp"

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

CatalogConfig& CatalogConfig::keep(std::vector<std::string> names) {
    const auto need_one_of = [&](const std::vector<std::string>& kinds) {
        const auto is_kept = [&](const std::string& kind) {
            return kind == "Surface" || std::ranges::count(names, kind) > 0;
        };
        const auto first =
            std::ranges::find_if(kinds, [&](const std::string& kind) { return definition.find_component(kind); });
        if (first != kinds.end() && std::ranges::none_of(kinds, is_kept)) names.push_back(*first);
    };
    for (const ComponentDefinition* usual : {column_of(definition), text_of(definition)}) {
        if (usual != nullptr && !names.empty()) need_one_of({usual->name});
    }
    // The list grows as it is gone through. A name that is unknown stays, for `create_processor` to report.
    for (std::size_t done = 0; done < names.size();) {
        const ComponentDefinition* component = definition.find_component(names[done++]);
        if (component == nullptr) continue;
        if (component->allowed_parents) need_one_of(*component->allowed_parents);
        if (component->allowed_children) need_one_of(*component->allowed_children);
        for (const Property& property : component->properties) {
            if (property.is_required && (property.type == Type::child || property.type == Type::children))
                need_one_of(kinds_named_by(property));
        }
    }
    components = std::move(names);
    return *this;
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
