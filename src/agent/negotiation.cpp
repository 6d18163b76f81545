// From an agent's catalogs and a renderer's capabilities to what they have in common.

#include <ima2ui/openui_lang.hpp>

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/client/language.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/agent/vocabulary.hpp"

namespace ima2ui::agent {
namespace {

using detail::is_v1;
using detail::quote;

/// What a renderer supports in one version.
struct Offer {
    Dialect dialect;
    Value entry;
};

Error catalog_error(std::string message) { return {Code::catalog_error, std::move(message)}; }

bool serves(const CatalogDefinition::Id& id, Dialect dialect) {
    return id.first_dialect <= dialect && dialect <= id.last_dialect;
}

/// Newest first.
Result<std::vector<Offer>> offers_in(const Value& capabilities, const CatalogConfig& preferred) {
    std::vector<Offer> offers;
    for (const Value* keyed :
         {&capabilities, &capabilities["a2uiRendererCapabilities"], &capabilities["a2uiClientCapabilities"]}) {
        if (!keyed->is_nothing() && !keyed->is_object())
            return catalog_error("Capabilities are an object, not " + detail::describe(*keyed) + ".");
        for (const auto& [key, entry] : keyed->members()) {
            std::string version = key.text();
            std::ranges::replace(version, '_', '.');
            if (const auto dialect = dialect_named(version)) offers.push_back({*dialect, entry});
        }
    }
    std::ranges::stable_sort(offers, std::ranges::greater(), &Offer::dialect);
    if (offers.empty()) {
        const Value& entry =
            capabilities["a2uiClientCapabilities"].is_object() ? capabilities["a2uiClientCapabilities"] : capabilities;
        if (preferred.dialect) offers.push_back({*preferred.dialect, entry});
        for (const Dialect dialect : {Dialect::v1_0, Dialect::v1_0_candidate, Dialect::v0_9})
            offers.push_back({dialect, entry});
    }
    for (const Offer& offer : offers) {
        for (const std::string_view key : {"supportedCatalogIds", "inlineCatalogs"}) {
            if (offer.entry[key].is_nothing() || offer.entry[key].is_array()) continue;
            return catalog_error("The capabilities' " + quote(key) + " must be an array.");
        }
    }
    return offers;
}

/// The parts of a catalog that the lists allow, under other ids.
CatalogDefinition subset(const CatalogDefinition& catalog, std::vector<CatalogDefinition::Id> ids,
                         const CatalogConfig& config) {
    CatalogDefinition kept(std::move(ids));
    for (const auto& component : catalog.components()) {
        if (is_allowed(config.components, component->name)) kept.define(*component);
    }
    for (const auto& function : catalog.functions()) {
        if (is_allowed(config.functions, function->name)) kept.function(function->name) = *function;
    }
    kept.set_theme(catalog.theme());
    return kept;
}

template <typename Definitions>
std::optional<Error> check_names(const std::optional<std::vector<std::string>>& names, const Definitions& definitions,
                                 const CatalogDefinition& catalog) {
    for (const std::string& name : names.value_or(std::vector<std::string>())) {
        if (std::ranges::any_of(definitions, [&](const auto& definition) { return definition->name == name; }))
            continue;
        detail::NearName nearest(name);
        for (const auto& definition : definitions) nearest.consider(definition->name);
        return catalog_error("The catalog " + quote(catalog.id()) + " has no " + quote(name) + " to keep." +
                             nearest.suggestion());
    }
    return std::nullopt;
}

/// Why a renderer would never send a call to this function, or why the call could not be answered.
std::optional<std::string> fault_of(const FunctionDefinition& function, const CatalogConfig& config) {
    const FunctionDefinition* declared = config.definition.find_function(function.name);
    if (declared != nullptr && (declared->body || declared->deferred_body)) return "is one that the renderer runs";
    if (std::ranges::count(config.agent_functions, function.name, &FunctionDefinition::name) > 1)
        return "is there twice";
    if (function.allowed_callers == Callers::agent_only) return "is one that a renderer may not call";
    if (!function.body && !function.deferred_body) return "has no body. Give it one with runs() or answers_later()";
    if (!detail::is_identifier(function.name)) return "needs a name of letters, digits and underscores";
    for (const Property& argument : function.parameters.parts) {
        if (!detail::is_identifier(argument.name))
            return "needs a name of letters, digits and underscores for " + quote(argument.name);
    }
    return std::nullopt;
}

/// To the catalog that was adopted last. Before 1.0 a renderer cannot call the agent.
void add_agent_functions(Setup& setup, const CatalogConfig& config) {
    CatalogDefinition& catalog = setup.catalogs.back();
    for (const FunctionDefinition& function : config.agent_functions) {
        if (!is_v1(setup.dialect) || !is_allowed(config.functions, function.name)) continue;
        setup.agent_functions.push_back({catalog.id(setup.dialect), function});
        FunctionDefinition& declaration = catalog.function(function.name) = function;
        declaration.body = nullptr;
        declaration.deferred_body = nullptr;
    }
}

/// Adds the catalog that has this id, be it one of the agent's or one that those extend. An undefined id is any.
void adopt(Setup& setup, const CatalogConfig& config, const Value& wanted) {
    if (config.dialect && (*config.dialect == Dialect::v0_8 || is_v1(*config.dialect) != is_v1(setup.dialect))) return;
    for (const CatalogDefinition* catalog = &config.definition; catalog != nullptr; catalog = catalog->base().get()) {
        const auto id = std::ranges::find_if(catalog->ids(), [&](const CatalogDefinition::Id& candidate) {
            return serves(candidate, setup.dialect) &&
                   (wanted.is_defined() ? wanted.string() == candidate.text : !candidate.is_alias);
        });
        if (id == catalog->ids().end()) continue;
        if (setup.find_catalog(id->text) != nullptr) return;
        if (setup.catalogs.empty() && config.dialect) setup.dialect = *config.dialect;
        // The renderer's own name for the catalog comes first, so that it is the one to be emitted.
        std::vector ids = catalog->ids();
        ids.erase(ids.begin() + (id - catalog->ids().begin()));
        ids.insert(ids.begin(), {id->text, id->first_dialect, id->last_dialect});
        setup.catalogs.push_back(subset(*catalog, std::move(ids), config));
        add_agent_functions(setup, config);
        setup.is_pruned = setup.is_pruned || config.components || config.functions;
        if (!config.instructions.empty()) setup.instructions.push_back(config.instructions);
        return;
    }
}

std::optional<Error> adopt_inline(Setup& setup, const GeneratorOptions& options, const Value& document) {
    const Result<CatalogConfig> added = CatalogConfig::from_schema(document, {.dialect = setup.dialect});
    if (!added) return catalog_error("An inline catalog cannot be used. " + added.error().message);
    const Value id = added->definition.id(setup.dialect);
    for (const CatalogConfig& config : options.catalogs) adopt(setup, config, id);
    const CatalogDefinition* known = setup.find_catalog(id.string());
    if (known == nullptr) {
        adopt(setup, *added, id);
        return std::nullopt;
    }
    // A document with a known id adds to that catalog, but does not bring back what the agent has pruned.
    const auto is_agents = [&](const auto& has) { return std::ranges::any_of(options.catalogs, has); };
    CatalogDefinition& merged = setup.catalogs[static_cast<std::size_t>(known - setup.catalogs.data())];
    for (const auto& component : added->definition.components()) {
        if (!is_agents([&](const CatalogConfig& own) { return own.definition.find_component(component->name); }))
            merged.define(*component);
    }
    for (const auto& function : added->definition.functions()) {
        const auto has_function = [&](const CatalogConfig& own) {
            return own.definition.find_function(function->name) != nullptr ||
                   std::ranges::count(own.agent_functions, function->name, &FunctionDefinition::name) > 0;
        };
        if (!is_agents(has_function)) merged.function(function->name) = *function;
    }
    return std::nullopt;
}

Result<Setup> agree(const GeneratorOptions& options, const Offer& offer) {
    Setup setup;
    setup.dialect = offer.dialect;
    setup.format = options.format;
    setup.width = options.width;
    const Value& listed = offer.entry["supportedCatalogIds"];
    const Value ids = listed.is_array() ? listed : Value::array({Value()});
    const Value& documents = offer.entry["inlineCatalogs"];
    if (documents.size() > 0 && !options.accepts_inline_catalogs)
        return catalog_error("The renderer sends inline catalogs, but the agent does not accept inline catalogs.");
    for (const Value& id : ids.items()) {
        for (const CatalogConfig& config : options.catalogs) adopt(setup, config, id);
    }
    for (const Value& document : documents.items()) {
        if (auto error = adopt_inline(setup, options, document)) return *error;
    }
    setup.notation = options.format == Format::openui ? detail::Notation::statements : detail::Notation::express;
    if (setup.has_statements()) {
        setup.statement_catalogs = setup.catalogs;
        setup.open_statements = openui_lang(setup.catalogs[0])->block_reader();
    }
    return setup;
}

}  // namespace

Result<Setup> negotiate(const GeneratorOptions& options, const Value& capabilities) {
    if (options.catalogs.empty()) return catalog_error("The generator has no catalogs.");
    std::string own;
    for (const CatalogConfig& config : options.catalogs) {
        CatalogDefinition catalog = config.definition;
        for (const FunctionDefinition& function : config.agent_functions) {
            if (const auto fault = fault_of(function, config))
                return catalog_error("The agent function " + quote(function.name) + " " + *fault + ".");
            catalog.function(function.name);
        }
        if (auto error = check_names(config.components, catalog.components(), catalog)) return *error;
        if (auto error = check_names(config.functions, catalog.functions(), catalog)) return *error;
        own += (own.empty() ? "" : ", ") + catalog.id(config.dialect.value_or(Dialect::v1_0));
    }
    const Result<std::vector<Offer>> offers = offers_in(capabilities, options.catalogs[0]);
    if (!offers) return offers.error();
    for (const Offer& offer : *offers) {
        if (offer.dialect == Dialect::v0_8) continue;
        Result<Setup> setup = agree(options, offer);
        if (!setup || !setup->catalogs.empty()) return setup;
    }
    return Error{Code::catalog_not_found,
                 "The renderer and the agent share no catalog of v0.9 or later. The agent has: " + own + "."};
}

}  // namespace ima2ui::agent
