#pragma once

#include <ima2ui/function.hpp>

namespace ima2ui {

struct WidgetFactory;

struct ComponentDefinition {
    std::string name{};
    std::string description{};
    /// In order. `id`, `component` and `accessibility` belong to every component.
    std::vector<Property> properties{};
    /// Takes properties beyond those. `child` and `children` among them name components.
    bool is_open = false;
    /// Type names; no list means any. The root's parent is "Surface".
    std::optional<std::vector<std::string>> allowed_parents{};
    std::optional<std::vector<std::string>> allowed_children{};
};

/// How a locale writes numbers, for the fields that users type them in. The defaults are those of en-US.
struct NumberSymbols {
    char32_t decimal_separator = '.';
    char32_t group_separator = ',';
    /// The digits in each group but the last, which has three. India writes 12,34,567.
    std::size_t group_size = 3;
    /// The first of the locale's own ten digits. ASCII's are always read too.
    char32_t zero = '0';

    bool operator==(const NumberSymbols& other) const = default;
};

/// The components and functions that an agent may use, as data. A `Catalog` adds the widgets that draw them.
/// Copies share their definitions and are cheap.
class CatalogDefinition {
public:
    /// A name under which agents of some dialects know the catalog.
    struct Id {
        std::string text;
        Dialect first_dialect = Dialect::v0_8;
        Dialect last_dialect = Dialect::v1_0;
        /// Accepted, with a warning, but not advertised.
        bool is_alias = false;
    };
    /// What takes the place of a document's own `catalogId` and `protocolVersion`, or of their absence.
    struct Overrides {
        std::string id{};
        std::optional<Dialect> dialect{};
    };

    explicit CatalogDefinition(std::string id) : ids_{Id{std::move(id)}} {}
    explicit CatalogDefinition(std::vector<Id> ids) : ids_(std::move(ids)) {}

    /// Reads a catalog's JSON Schema, in any dialect. Nothing is downloaded. Keywords that will not be enforced are
    /// named in `warnings`.
    static Result<CatalogDefinition> from_schema(const Value& document, const Overrides& overrides,
                                                 std::vector<Diagnostic>* warnings = nullptr);
    static Result<CatalogDefinition> from_schema(const Value& document) { return from_schema(document, {}); }
    /// The JSON Schema to show an agent, in the form of that dialect's published catalog.
    Value schema(Dialect dialect) const;

    /// A catalog with a new id that starts with all of this one. A client that has it also accepts this one.
    CatalogDefinition extend(std::string id) const;

    /// Each replaces a definition of the same name. Finish the function's definition before you copy the catalog.
    void define(ComponentDefinition component);
    FunctionDefinition& function(std::string name, std::string description = {});
    void set_theme(Property theme) { theme_ = std::move(theme); }
    void set_number_symbols(const NumberSymbols& symbols) { number_symbols_ = symbols; }
    /// Takes the widgets and the function bodies that this catalog lacks from their namesakes in `other`, and its
    /// number symbols if this one has the defaults.
    void adopt(const CatalogDefinition& other);

    const std::string& id(Dialect dialect = Dialect::v1_0) const;
    const std::vector<Id>& ids() const { return ids_; }
    const std::vector<std::shared_ptr<const ComponentDefinition>>& components() const { return components_; }
    const std::vector<std::shared_ptr<const FunctionDefinition>>& functions() const { return functions_; }
    /// An object whose parts are the members of `createSurface.theme`.
    const Property& theme() const { return theme_; }
    const NumberSymbols& number_symbols() const { return number_symbols_; }
    /// These give null for what is not there.
    const ComponentDefinition* find_component(std::string_view name) const;
    const FunctionDefinition* find_function(std::string_view name) const;
    const WidgetFactory* find_widget(std::string_view name) const;
    const std::shared_ptr<const CatalogDefinition>& base() const { return base_; }

protected:
    void set_widget(std::string name, std::shared_ptr<const WidgetFactory> widget);

private:
    std::vector<Id> ids_;
    std::shared_ptr<const CatalogDefinition> base_;
    std::vector<std::shared_ptr<const ComponentDefinition>> components_;
    std::vector<std::shared_ptr<const FunctionDefinition>> functions_;
    std::vector<std::pair<std::string, std::shared_ptr<const WidgetFactory>>> widgets_;
    Property theme_{.name = "theme", .type = Type::object, .is_open = true};
    NumberSymbols number_symbols_;
};

}  // namespace ima2ui
