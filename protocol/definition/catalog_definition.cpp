#include <ima2ui/catalog_definition.hpp>

#include <algorithm>

namespace ima2ui {
namespace {

template <typename Definitions>
auto find_named(Definitions& definitions, std::string_view name) {
    return std::ranges::find_if(definitions, [&](const auto& definition) { return definition->name == name; });
}

template <typename Definition>
Definition& add_or_replace(std::vector<std::shared_ptr<const Definition>>& definitions, Definition definition) {
    const auto added = std::make_shared<Definition>(std::move(definition));
    if (const auto old = find_named(definitions, added->name); old != definitions.end()) {
        *old = added;
    } else {
        definitions.push_back(added);
    }
    return *added;
}

}  // namespace

CatalogDefinition CatalogDefinition::extend(std::string id) const {
    CatalogDefinition extended = *this;
    extended.ids_ = {Id{std::move(id)}};
    extended.base_ = std::make_shared<CatalogDefinition>(*this);
    return extended;
}

void CatalogDefinition::define(ComponentDefinition component) { add_or_replace(components_, std::move(component)); }

FunctionDefinition& CatalogDefinition::function(std::string name, std::string description) {
    return add_or_replace(functions_, {.name = std::move(name), .description = std::move(description)});
}

void CatalogDefinition::adopt(const CatalogDefinition& other) {
    if (number_symbols_ == NumberSymbols()) number_symbols_ = other.number_symbols_;
    for (const auto& [name, widget] : other.widgets_) {
        if (find_widget(name) == nullptr) set_widget(name, widget);
    }
    for (auto& own : functions_) {
        const FunctionDefinition* namesake = other.find_function(own->name);
        if (namesake == nullptr || own->body || own->deferred_body || own->interpolates) continue;
        const auto implemented = std::make_shared<FunctionDefinition>(*own);
        implemented->body = namesake->body;
        implemented->deferred_body = namesake->deferred_body;
        implemented->interpolates = namesake->interpolates;
        // A document can tighten what a host's function allows, but not loosen it.
        implemented->requires_user_activation |= namesake->requires_user_activation;
        implemented->requires_approval |= namesake->requires_approval;
        if (namesake->allowed_callers != Callers::renderer_or_agent) implemented->callers(namesake->allowed_callers);
        own = implemented;
    }
}

const std::string& CatalogDefinition::id(Dialect dialect) const {
    const auto native = std::ranges::find_if(
        ids_, [&](const Id& id) { return !id.is_alias && id.first_dialect <= dialect && dialect <= id.last_dialect; });
    return native != ids_.end() ? native->text : ids_.at(0).text;
}

const ComponentDefinition* CatalogDefinition::find_component(std::string_view name) const {
    const auto found = find_named(components_, name);
    return found != components_.end() ? found->get() : nullptr;
}

const FunctionDefinition* CatalogDefinition::find_function(std::string_view name) const {
    const auto found = find_named(functions_, name);
    return found != functions_.end() ? found->get() : nullptr;
}

const WidgetFactory* CatalogDefinition::find_widget(std::string_view name) const {
    const auto found = std::ranges::find_if(widgets_, [&](const auto& entry) { return entry.first == name; });
    return found != widgets_.end() ? found->second.get() : nullptr;
}

void CatalogDefinition::set_widget(std::string name, std::shared_ptr<const WidgetFactory> widget) {
    std::erase_if(widgets_, [&](const auto& entry) { return entry.first == name; });
    widgets_.emplace_back(std::move(name), std::move(widget));
}

}  // namespace ima2ui
