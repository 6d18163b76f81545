#include <ima2ui/tools_definition.hpp>

#include "catalog/tools/definition.hpp"

namespace ima2ui {

using tools::bindable;
using tools::item;
using tools::tone;

void define_graph(CatalogDefinition& catalog) {
    const Property node = item({any("id").required(), string("label"), string("detail").describe("Below the label."),
                                tone(), any("parent").describe("An id. It stands for an edge from there.")});
    const Property edge = item({any("from").required(), any("to").required(), string("label"), tone()});
    tools::define(catalog, "Graph",
                  "Nodes and edges that lay themselves out: a behaviour tree, a dialogue, dependencies.",
                  {bindable(list("nodes", node)).required(), bindable(list("edges", edge)),
                   any("value").describe("The id of the selected node. Two-way."),
                   choice("direction", {"auto", "down", "right"}).defaults_to("auto"),
                   number("height").describe("In px. By default it fits."), tools::disabled(),
                   action("action").describe("Runs when the user has selected a node.")});
}

void define_timeline(CatalogDefinition& catalog) {
    const Property span = item({number("start").required(), number("duration").describe("Without it, it is a key."),
                                string("label"), string("lane"), tone(), any("id")});
    tools::define(catalog, "Timeline",
                  "Spans and keys in lanes, with zoom. Spans that lie within others make a flame graph.",
                  {bindable(list("items", span)).required(), string("unit"),
                   tools::reference_lines("marks").describe("Lines at those times."),
                   number("playhead").describe("A time that the user can drag. Two-way."),
                   any("value").describe("The id of the selected item, or else its index. Two-way."),
                   number("min").describe("The first time. By default it fits."), number("max"), tools::disabled(),
                   action("action").describe("Runs when the user has selected an item or moved the playhead.")});
}

void define_curve(CatalogDefinition& catalog) {
    const Property key = item({number("x").required(), number("y").required()});
    tools::define(catalog, "Curve", "Keys that the user drags, adds and removes.",
                  {checks(), string("label"), bindable(list("value", key)).required(),
                   choice("interpolation", {"smooth", "linear", "step"}).defaults_to("smooth"),
                   tools::reference_lines("marks").describe("Lines at those values of x."), number("playhead"),
                   string("xLabel"), number("xMin"), number("xMax"), number("min").describe("Of y."), number("max"),
                   tools::disabled(), tools::after_edit()});
}

}  // namespace ima2ui
