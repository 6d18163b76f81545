ima2ui_library(tools_definition definition.cpp)
target_link_libraries(ima2ui_tools_definition PUBLIC ima2ui::basic_definition)

if(IMA2UI_BUILD_RENDERER)
    ima2ui_library(tools
        catalog.cpp
        views/axes.cpp
        views/badge.cpp
        views/curve.cpp
        views/keys.cpp
        views/line.cpp
        views/plot_view.cpp
        views/row_list.cpp
        views/row_matching.cpp
        views/scale.cpp
        views/table_view.cpp
        views/values.cpp
        widgets/color_edit.cpp
        widgets/indicators.cpp
        widgets/log.cpp
        widgets/plot.cpp
        widgets/section.cpp
        widgets/table.cpp
        widgets/tree.cpp
        widgets/vector_field.cpp
    )
    target_link_libraries(ima2ui_tools PUBLIC ima2ui::tools_definition ima2ui::basic)
endif()
