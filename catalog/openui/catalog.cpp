#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_definition.hpp>

#ifdef IMGUI_DISABLE

ima2ui::Catalog ima2ui::openui_catalog() { return Catalog(openui_definition()); }

#else

#include "catalog/openui/widgets/widgets.hpp"

namespace ima2ui {

void openui::Part::draw(Node& node) {
    if (std::exchange(is_reported_, true)) return;
    node.report(
        Severity::warning, "",
        {Code::unallowed_parent, std::string(node.type()) + " shows nothing by itself. Put it in " + parent_ + "."});
}

Catalog openui_catalog() {
    using namespace openui;
    Catalog catalog(openui_definition());
    for (const auto bind :
         {bind_buttons,    bind_callouts,       bind_card_blocks,   bind_card_items,    bind_choices,
          bind_code_block, bind_editable_table, bind_fields,        bind_lists,         bind_pages,
          bind_pictures,   bind_radar_chart,    bind_scatter_chart, bind_series_charts, bind_share_charts,
          bind_slider,     bind_stacks,         bind_table,         bind_tags,          bind_texts}) {
        bind(catalog);
    }
    return catalog;
}

}  // namespace ima2ui

#endif
