include(${ima2ui_SOURCE_DIR}/third_party/libpng.cmake)

ima2ui_test(app command_test.cpp window_test.cpp)
target_link_libraries(ima2ui_app_tests PRIVATE PNG::PNG ima2ui::transport)
add_dependencies(ima2ui_app_tests ima2ui_app)
