#pragma once

#include <ima2ui/catalog_definition.hpp>

#include <random>

namespace ima2ui::fuzz {

/// Makes up lines of a script about the surface "s". Components and calls follow a catalog's definitions, so they are
/// well formed, though their values are often extreme. Ids and paths come from small sets, so that lines from any two
/// writers refer to each other.
class ScriptWriter {
public:
    ScriptWriter(unsigned seed, CatalogDefinition catalog, Dialect dialect);

    /// Its creation, a tree of components, and the data that they are bound to.
    std::vector<Value> whole_surface();
    /// Some components with their data, or a write.
    std::vector<Value> change();
    /// Something that a user or a host does.
    Value event();
    /// Of any kind.
    Value data(int depth = 0);

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    Value pick(std::initializer_list<Value> choices) { return choices.begin()[below(choices.size())]; }

    Value message(std::string_view kind, Value body) const;
    std::vector<Value> components_from(std::size_t number);
    Value component(std::size_t number);
    Value child();
    Value members(const std::vector<Property>& properties, int depth, Value object = Value::object());
    Value value(const Property& property, int depth);
    Value literal(const Property& property, int depth);
    Value array(const Property& property, int depth);
    Value binding(const Property& property);
    Value call(Type wanted, int depth);
    Value action(int depth);
    Value text(std::string_view name);
    Value number();
    Value row();

    std::mt19937 random_;
    CatalogDefinition catalog_;
    Dialect dialect_;
    /// The component being written, and the children that were named and are yet to be written.
    std::size_t parent_ = 0;
    std::size_t last_named_ = 0;
    /// What the bindings so far expect to find.
    Value model_ = Value::object();
    bool is_writing_data_ = false;
};

}  // namespace ima2ui::fuzz
