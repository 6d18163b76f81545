include(${ima2ui_SOURCE_DIR}/third_party/imgui.cmake)

ima2ui_library(renderer
    frame/dialog.cpp
    frame/emit.cpp
    frame/renderer.cpp
    frame/renderer_access.cpp
    frame/ui_automation.cpp
    imgui/disabled.cpp
    imgui/imgui_backend.cpp
    imgui/imgui_bridge.cpp
    imgui/imgui_compat.cpp
    imgui/imgui_fields.cpp
    imgui/imgui_fonts.cpp
    imgui/imgui_host.cpp
    imgui/imgui_replay.cpp
    imgui/imgui_shapes.cpp
    imgui/stand_ins.cpp
    kit/catalog.cpp
    kit/field.cpp
    kit/look.cpp
    kit/node.cpp
    kit/plain_widget.cpp
    kit/row_list.cpp
    layout/extents.cpp
    layout/flex.cpp
    layout/measure.cpp
    layout/row_lines.cpp
    layout/table_columns.cpp
    layout/virtual_rows.cpp
    theme/skin_painter.cpp
    theme/skin_reader.cpp
    theme/surface_theme.cpp
    theme/theme.cpp
    tree/group.cpp
    tree/instance.cpp
    tree/placeholders.cpp
    tree/split_group.cpp
    tree/surface_view.cpp
)
ima2ui_draws(ima2ui_renderer imgui/disabled.cpp kit/catalog.cpp)
target_include_directories(ima2ui_renderer PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/imgui/include>)
# The installed package links whichever ImGui target its user has.
target_link_libraries(ima2ui_renderer PUBLIC ima2ui::protocol $<BUILD_INTERFACE:${IMA2UI_IMGUI_TARGET}>)
ima2ui_use(ima2ui_renderer protocol)
ima2ui_share(text HEADERS text/face.hpp text/markdown.hpp text/unicode.hpp)
ima2ui_share(imgui HEADERS imgui/imgui_*.hpp)
ima2ui_share(renderer NEEDS imgui protocol HEADERS
    frame/renderer_access.hpp frame/ui_automation.hpp layout/extents.hpp tree/instance.hpp tree/surface_view.hpp)
add_subdirectory(icons)
add_subdirectory(overlay)
add_subdirectory(text)
