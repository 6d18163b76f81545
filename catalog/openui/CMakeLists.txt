ima2ui_library(openui_definition definition.cpp)
target_link_libraries(ima2ui_openui_definition PUBLIC ima2ui::protocol)

if(IMA2UI_BUILD_RENDERER)
    ima2ui_library(openui
        catalog.cpp
        views/calendar_flyout.cpp
        views/caption.cpp
        views/chart.cpp
        views/common.cpp
        views/grid.cpp
        views/icon_names.cpp
        views/section_list.cpp
        views/sources.cpp
        widgets/buttons.cpp
        widgets/callouts.cpp
        widgets/card_blocks.cpp
        widgets/card_items.cpp
        widgets/choices.cpp
        widgets/code_block.cpp
        widgets/editable_table.cpp
        widgets/fields.cpp
        widgets/lists.cpp
        widgets/pages.cpp
        widgets/pictures.cpp
        widgets/radar_chart.cpp
        widgets/scatter_chart.cpp
        widgets/series_charts.cpp
        widgets/share_charts.cpp
        widgets/slider.cpp
        widgets/stacks.cpp
        widgets/table.cpp
        widgets/tags.cpp
        widgets/texts.cpp
    )
    target_link_libraries(ima2ui_openui PUBLIC ima2ui::openui_definition ima2ui::tools PRIVATE ima2ui::data_views)
    ima2ui_draws(ima2ui_openui catalog.cpp)
    ima2ui_use(ima2ui_openui data_views)
endif()
