ima2ui_test(openui chat_test.cpp children_test.cpp content_test.cpp form_test.cpp link_test.cpp odd_data_test.cpp row_edit_test.cpp)
target_link_libraries(ima2ui_openui_tests PRIVATE ima2ui_test_harness ima2ui::openui)
