ima2ui_library(skin_file skin_file.cpp)
target_link_libraries(ima2ui_skin_file PUBLIC ima2ui::renderer)
ima2ui_use(ima2ui_skin_file base imgui)
