# It links only what a host's own tests would.
ima2ui_test(headless headless_test.cpp rasterizer_test.cpp)
target_link_libraries(ima2ui_headless_tests PRIVATE ima2ui::headless ima2ui::ima2ui ima2ui::recorder)
