find_package(Threads REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)

ima2ui_test(protocol
    client_test.cpp
    clock_test.cpp
    conformance_test.cpp
    convert_test.cpp
    data_test.cpp
    examples_test.cpp
    framing_test.cpp
    function_test.cpp
    host.cpp
    host_code_test.cpp
    json_schema.cpp
    large_message_test.cpp
    limits_test.cpp
    reasoning_test.cpp
    schema_test.cpp
    value_test.cpp
)
target_link_libraries(ima2ui_protocol_tests PRIVATE ima2ui::basic_definition Threads::Threads yaml-cpp::yaml-cpp)
