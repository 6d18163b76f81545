#include <ima2ui/diagrams.hpp>
#include <ima2ui/tools_definition.hpp>

#include "catalog/tools/diagrams/widgets.hpp"

namespace ima2ui {

#ifdef IMGUI_DISABLE
WidgetFactory tools::graph_widget() { return {}; }
WidgetFactory tools::timeline_widget() { return {}; }
WidgetFactory tools::curve_widget() { return {}; }
#endif

void add_graph(Catalog& catalog) {
    define_graph(catalog);
    catalog.bind("Graph", tools::graph_widget());
}

void add_timeline(Catalog& catalog) {
    define_timeline(catalog);
    catalog.bind("Timeline", tools::timeline_widget());
}

void add_curve(Catalog& catalog) {
    define_curve(catalog);
    catalog.bind("Curve", tools::curve_widget());
}

}  // namespace ima2ui
