ima2ui_test(agent
    ../../support/json_schema.cpp
    agent_function_test.cpp
    express_test.cpp
    gbnf.cpp
    generator_test.cpp
    grammar_test.cpp
    prompt_test.cpp
    property_test.cpp
    reply_schema_test.cpp
    response_test.cpp
    support.cpp
)
target_link_libraries(ima2ui_agent_tests PRIVATE
    ima2ui::agent ima2ui::basic_definition ima2ui::lang ima2ui::openui_definition ima2ui::tools_definition)
if(TARGET yaml-cpp::yaml-cpp)
    target_sources(ima2ui_agent_tests PRIVATE conformance_test.cpp)
    target_link_libraries(ima2ui_agent_tests PRIVATE yaml-cpp::yaml-cpp)
endif()
if(NOT CMAKE_CROSSCOMPILING)
    target_sources(ima2ui_agent_tests PRIVATE official_sdk_test.cpp)
endif()

if(IMA2UI_BUILD_RENDERER)
    ima2ui_test(chat chat_panel_test.cpp)
    target_link_libraries(ima2ui_chat_tests PRIVATE ima2ui::chat_panel ima2ui_test_harness)
endif()
if(TARGET ima2ui_app)
    ima2ui_test(reply program_test.cpp support.cpp)
    target_link_libraries(ima2ui_reply_tests PRIVATE ima2ui_app_support)
    add_dependencies(ima2ui_reply_tests ima2ui_app)
endif()
