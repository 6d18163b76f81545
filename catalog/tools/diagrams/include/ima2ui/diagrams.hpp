#pragma once

// The three largest components of the tools catalog. Each costs a model tokens, so a host adds those that it wants.

#include <ima2ui/catalog.hpp>

namespace ima2ui {

void add_graph(Catalog& catalog);
void add_timeline(Catalog& catalog);
void add_curve(Catalog& catalog);

}  // namespace ima2ui
