#pragma once

#include <ima2ui/diagrams.hpp>
#include <ima2ui/tools_catalog.hpp>

namespace ima2ui::test {

inline Catalog whole_tools_catalog(AssetHooks assets = {}) {
    Catalog catalog = tools_catalog(std::move(assets));
    add_graph(catalog);
    add_timeline(catalog);
    add_curve(catalog);
    return catalog;
}

}  // namespace ima2ui::test
