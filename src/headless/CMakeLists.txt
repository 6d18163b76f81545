ima2ui_library(headless dump.cpp headless.cpp session.cpp stage.cpp steps.cpp)
target_link_libraries(ima2ui_headless PUBLIC ima2ui::renderer PRIVATE ima2ui::recorder)
