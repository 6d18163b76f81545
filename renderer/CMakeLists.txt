include(${ima2ui_SOURCE_DIR}/third_party/imgui.cmake)

ima2ui_library(renderer
    theme.cpp
)
target_link_libraries(ima2ui_renderer PUBLIC ima2ui::protocol ${IMA2UI_IMGUI_TARGET})
add_subdirectory(icons)
add_subdirectory(text)
