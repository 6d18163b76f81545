#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui::detail::express {

/// Writes the values and the components of one surface as Express.
class Printer {
public:
    /// `catalog` is the surface's own, and may be null.
    Printer(const std::vector<CatalogDefinition>& catalogs, const CatalogDefinition* catalog, Dialect dialect)
        : catalogs_(catalogs), catalog_(catalog), dialect_(dialect) {}

    std::string component(const Value& source) const;
    std::string call(const Value& call) const;

private:
    std::string value(const Value& value, const Property* property) const;
    std::string map(const Value& object, const Property* property) const;
    std::string action(const Value& action) const;
    std::string checks(const Value& rules, const Value& subject) const;
    /// By position where the definition has an order, and otherwise by name.
    template <typename Find>
    std::vector<std::string> arguments(const Value& given, std::span<const Property* const> order, Find find) const;
    std::vector<std::string> call_arguments(const Value& call, bool without_first) const;
    const CatalogDefinition* catalog_of(const Value& call) const;

    const std::vector<CatalogDefinition>& catalogs_;
    const CatalogDefinition* catalog_;
    Dialect dialect_;
};

std::string print_data(const Value& data);
std::string print_path(std::string_view path);
/// Whether a word can be written bare, as a variable.
bool is_variable_name(std::string_view word);

}  // namespace ima2ui::detail::express
