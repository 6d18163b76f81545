include(${ima2ui_SOURCE_DIR}/third_party/imgui.cmake)

ima2ui_library(renderer
    frame/dialog.cpp
    frame/emit.cpp
    frame/renderer.cpp
    frame/renderer_access.cpp
    frame/ui_automation.cpp
    imgui/imgui_bridge.cpp
    imgui/imgui_fields.cpp
    kit/catalog.cpp
    kit/field.cpp
    kit/look.cpp
    kit/node.cpp
    kit/plain_widget.cpp
    kit/row_list.cpp
    layout/extents.cpp
    layout/flex.cpp
    layout/measure.cpp
    layout/table_columns.cpp
    layout/virtual_rows.cpp
    theme/surface_theme.cpp
    theme/theme.cpp
    tree/group.cpp
    tree/instance.cpp
    tree/placeholders.cpp
    tree/split_group.cpp
    tree/surface_view.cpp
)
# The installed package links whichever ImGui target its user has.
target_link_libraries(ima2ui_renderer PUBLIC ima2ui::protocol $<BUILD_INTERFACE:${IMA2UI_IMGUI_TARGET}>)
add_subdirectory(icons)
add_subdirectory(overlay)
add_subdirectory(text)
