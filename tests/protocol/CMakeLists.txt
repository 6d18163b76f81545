ima2ui_test(protocol
    client_test.cpp
    examples_test.cpp
    host.cpp
)
target_link_libraries(ima2ui_protocol_tests PRIVATE ima2ui::basic_definition)
