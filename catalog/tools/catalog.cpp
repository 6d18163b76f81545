#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/tools_catalog.hpp>

#include "catalog/tools/definition.hpp"

#ifdef IMGUI_DISABLE

ima2ui::Catalog ima2ui::tools_catalog(AssetHooks /*assets*/) { return Catalog(tools::extend(basic_catalog())); }

#else

#include "catalog/tools/widgets/widgets.hpp"

namespace ima2ui {

Catalog tools_catalog(AssetHooks assets) {
    Catalog catalog(tools::extend(basic_catalog()));
    catalog.bind("ProgressBar", tools::progress_bar_widget());
    catalog.bind("Badge", tools::badge_widget());
    catalog.bind("Plot", tools::plot_widget());
    catalog.bind("Table", tools::table_widget());
    catalog.bind("Tree", tools::tree_widget());
    catalog.bind("Log", tools::log_widget());
    catalog.bind("Section", tools::section_widget());
    catalog.bind("ColorEdit", tools::color_edit_widget());
    catalog.bind("VectorField", tools::vector_field_widget());
    catalog.bind("Label", tools::label_widget());
    catalog.bind("Code", tools::code_widget());
    catalog.bind("Properties", tools::properties_widget());
    catalog.bind("Grid", tools::grid_widget());
    catalog.bind("Layers", tools::layers_widget());
    catalog.bind("Pin", tools::pin_widget());
    catalog.bind("Select", tools::select_widget());
    catalog.bind("AssetField", tools::asset_field_widget(std::move(assets)));
    return catalog;
}

}  // namespace ima2ui

#endif
