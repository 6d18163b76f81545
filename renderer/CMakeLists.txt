include(${ima2ui_SOURCE_DIR}/third_party/imgui.cmake)

ima2ui_library(renderer
    catalog.cpp
    dialog.cpp
    emit.cpp
    extents.cpp
    flex.cpp
    group.cpp
    imgui_bridge.cpp
    instance.cpp
    measure.cpp
    node.cpp
    plain_widget.cpp
    probe.cpp
    renderer.cpp
    stand_ins.cpp
    surface_theme.cpp
    surface_view.cpp
    theme.cpp
    virtual_rows.cpp
)
target_link_libraries(ima2ui_renderer PUBLIC ima2ui::protocol ${IMA2UI_IMGUI_TARGET})
add_subdirectory(icons)
add_subdirectory(text)
