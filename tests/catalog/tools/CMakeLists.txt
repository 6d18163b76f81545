ima2ui_test(tools
    code_test.cpp diagram_test.cpp grid_test.cpp host_look_test.cpp input_test.cpp long_data_test.cpp selection_test.cpp
    tools_test.cpp)
target_link_libraries(ima2ui_tools_tests PRIVATE ima2ui_test_harness ima2ui::diagrams ima2ui::data_views)
