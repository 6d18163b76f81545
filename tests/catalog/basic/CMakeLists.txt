ima2ui_test(basic input_test.cpp list_test.cpp typing_test.cpp values_test.cpp)
target_link_libraries(ima2ui_basic_tests PRIVATE ima2ui_test_harness)
