ima2ui_test(tools selection_test.cpp tools_test.cpp)
target_link_libraries(ima2ui_tools_tests PRIVATE ima2ui_test_harness ima2ui::tools ima2ui::data_views)
