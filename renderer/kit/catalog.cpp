#include <ima2ui/catalog.hpp>

#include <algorithm>

namespace ima2ui {

void Catalog::add(std::string name, std::vector<Property> properties, WidgetFactory factory, std::string description) {
    if (std::ranges::find(properties, "weight", &Property::name) == properties.end()) {
        properties.push_back(number("weight").literal().describe("Its share of the room in a Row or a Column."));
    }
    define({name, std::move(description), std::move(properties)});
    bind(std::move(name), std::move(factory));
}

void Catalog::add(std::string name, std::vector<Property> properties, std::function<void(Node&)> draw,
                  std::string description) {
    const auto has = [&](Type type) { return std::ranges::count(properties, type, &Property::type) > 0; };
    const bool is_button = has(Type::action) && std::ranges::count(properties, "value", &Property::name) == 0;
    WidgetFactory factory = has(Type::checks) && !is_button ? field_widget(std::move(draw)) : widget(std::move(draw));
    add(std::move(name), std::move(properties), std::move(factory), std::move(description));
}

void Catalog::bind(std::string name, WidgetFactory factory) {
    set_widget(std::move(name), std::make_shared<const WidgetFactory>(std::move(factory)));
}

}  // namespace ima2ui
