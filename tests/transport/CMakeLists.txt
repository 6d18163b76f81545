ima2ui_test(transport transport_test.cpp ../protocol/host.cpp)
target_link_libraries(ima2ui_transport_tests PRIVATE ima2ui::basic_definition ima2ui::transport)
