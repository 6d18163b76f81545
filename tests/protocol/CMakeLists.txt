find_package(Threads REQUIRED)

ima2ui_test(protocol
    ../support/json_schema.cpp
    base/clock_test.cpp
    base/json_patch_test.cpp
    base/unicode_test.cpp
    base/value_test.cpp
    client/client_test.cpp
    client/data_test.cpp
    client/host_code_test.cpp
    client/large_message_test.cpp
    client/limits_test.cpp
    client/strict_test.cpp
    compile/common_keys_test.cpp
    convert/convert_test.cpp
    evaluate/function_test.cpp
    evaluate/waiting_test.cpp
    examples_test.cpp
    framing/event_test.cpp
    framing/foreign/a2a_test.cpp
    framing/foreign/ag_ui_test.cpp
    framing/foreign/mcp_test.cpp
    framing/framing_test.cpp
    framing/prose_test.cpp
    framing/reasoning_test.cpp
    schema/schema_test.cpp
)
target_link_libraries(ima2ui_protocol_tests PRIVATE ima2ui::basic_definition Threads::Threads)
if(TARGET yaml-cpp::yaml-cpp)
    target_sources(ima2ui_protocol_tests PRIVATE conformance_test.cpp)
    target_link_libraries(ima2ui_protocol_tests PRIVATE yaml-cpp::yaml-cpp)
endif()
