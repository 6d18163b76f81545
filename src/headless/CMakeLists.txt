ima2ui_library(headless dump.cpp headless.cpp session.cpp stage.cpp steps.cpp)
target_link_libraries(ima2ui_headless PUBLIC ima2ui::renderer PRIVATE ima2ui::recorder)
ima2ui_use(ima2ui_headless recorder renderer text)
ima2ui_share(headless NEEDS recorder renderer HEADERS *.hpp)
