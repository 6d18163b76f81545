ima2ui_test(app window_test.cpp)
add_dependencies(ima2ui_app_tests ima2ui_app)
