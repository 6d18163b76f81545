ima2ui_library(openui_definition definition.cpp)
target_link_libraries(ima2ui_openui_definition PUBLIC ima2ui::protocol)

if(IMA2UI_BUILD_RENDERER)
    ima2ui_library(openui
        catalog.cpp
    )
    target_link_libraries(ima2ui_openui PUBLIC ima2ui::openui_definition ima2ui::tools)
endif()
