find_package(yaml-cpp CONFIG REQUIRED)

ima2ui_test(agent
    ../protocol/host.cpp
    conformance_test.cpp
    express_test.cpp
    generator_test.cpp
    property_test.cpp
    response_test.cpp
    support.cpp
)
target_link_libraries(ima2ui_agent_tests PRIVATE ima2ui::agent ima2ui::basic_definition yaml-cpp::yaml-cpp)
