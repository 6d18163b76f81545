ima2ui_test(renderer imgui/shapes_test.cpp kit/host_widget_test.cpp layout/columns_test.cpp layout/layout_test.cpp
    theme/skin_test.cpp tree/view_state_test.cpp)
target_link_libraries(ima2ui_renderer_tests PRIVATE ima2ui_test_harness)
