include(${ima2ui_SOURCE_DIR}/third_party/imgui.cmake)

ima2ui_library(renderer
    catalog.cpp
    dialog.cpp
    emit.cpp
    extents.cpp
    flex.cpp
    group.cpp
    imgui_bridge.cpp
    imgui_fields.cpp
    instance.cpp
    measure.cpp
    node.cpp
    plain_widget.cpp
    probe.cpp
    renderer.cpp
    split_group.cpp
    stand_ins.cpp
    surface_theme.cpp
    surface_view.cpp
    table_columns.cpp
    theme.cpp
    virtual_rows.cpp
)
# The installed package links whichever ImGui target its user has.
target_link_libraries(ima2ui_renderer PUBLIC ima2ui::protocol $<BUILD_INTERFACE:${IMA2UI_IMGUI_TARGET}>)
add_subdirectory(icons)
add_subdirectory(overlay)
add_subdirectory(text)
