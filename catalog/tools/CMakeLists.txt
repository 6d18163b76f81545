ima2ui_library(tools_definition definition.cpp diagram_definition.cpp)
target_link_libraries(ima2ui_tools_definition PUBLIC ima2ui::basic_definition)

if(IMA2UI_BUILD_RENDERER)
    ima2ui_library(tools
        catalog.cpp
        widgets/code.cpp
        widgets/color_edit.cpp
        widgets/grid.cpp
        widgets/indicators.cpp
        widgets/item_selection.cpp
        widgets/label.cpp
        widgets/layers.cpp
        widgets/log.cpp
        widgets/plot.cpp
        widgets/properties.cpp
        widgets/reading.cpp
        widgets/section.cpp
        widgets/select.cpp
        widgets/table.cpp
        widgets/tree.cpp
        widgets/vector_field.cpp
    )
    target_link_libraries(ima2ui_tools PUBLIC ima2ui::tools_definition ima2ui::basic PRIVATE ima2ui::data_views)
    ima2ui_draws(ima2ui_tools catalog.cpp)
    ima2ui_use(ima2ui_tools data_views)
    ima2ui_share(tools NEEDS data_views HEADERS widgets/item_selection.hpp widgets/reading.hpp)
    add_subdirectory(diagrams)
endif()
