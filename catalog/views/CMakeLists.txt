# What several catalogs draw with. Both targets are internal: they are installed, but their headers are not.
ima2ui_library(views
    calendar.cpp
    divider.cpp
    linked_text.cpp
    paint.cpp
    picture_paint.cpp
    picture_view.cpp
    tab_strip.cpp
    text_field.cpp
    typed_number.cpp
)
target_link_libraries(ima2ui_views PUBLIC ima2ui::renderer)
ima2ui_draws(ima2ui_views)
ima2ui_use(ima2ui_views base imgui text)
file(GLOB headers *.hpp)
ima2ui_share(views NEEDS base imgui HEADERS ${headers})
add_subdirectory(data)
