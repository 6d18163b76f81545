#pragma once

#include <ima2ui/catalog_definition.hpp>
#include <ima2ui/widget.hpp>

namespace ima2ui {

struct WidgetFactory {
    std::function<std::unique_ptr<Widget>()> make;
};

/// For a Widget that needs no arguments: `catalog.add("Gauge", {number("value")}, widget<Gauge>())`.
template <typename Kind>
WidgetFactory widget() {
    return {[] { return std::make_unique<Kind>(); }};
}

/// A widget of plain ImGui calls, made at the top left of its box. It is as large as it was on the last frame.
WidgetFactory widget(std::function<void(Node&)> draw);
/// The same calls as the control of a Field: under `label`, above the checks that fail, and as wide as the row.
WidgetFactory field_widget(std::function<void(Node&)> draw);

/// A catalog's definition with the widgets that draw its components. Copies are cheap.
class Catalog : public CatalogDefinition {
public:
    using CatalogDefinition::CatalogDefinition;
    explicit Catalog(CatalogDefinition definition) : CatalogDefinition(std::move(definition)) {}

    /// A catalog with a new id that starts with all of this one.
    Catalog extend(std::string id) const { return Catalog(CatalogDefinition::extend(std::move(id))); }

    /// Defines a component, which also takes `weight`, and binds its widget.
    void add(std::string name, std::vector<Property> properties, WidgetFactory factory, std::string description = {});
    /// With `checks()` among the properties the lambda becomes a `field_widget`, unless it is a button, which has an
    /// action and no `value`. Otherwise it becomes a `widget`.
    void add(std::string name, std::vector<Property> properties, std::function<void(Node&)> draw,
             std::string description = {});
    /// Gives a component its widget, or another one. Without any it is drawn as a labelled box.
    void bind(std::string name, WidgetFactory factory);
};

}  // namespace ima2ui
