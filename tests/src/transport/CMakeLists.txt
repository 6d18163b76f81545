include(${ima2ui_SOURCE_DIR}/third_party/curl.cmake)

ima2ui_test(transport
    a2a_test.cpp
    ag_ui_test.cpp
    connection_test.cpp
    mcp_test.cpp
    model_calls_test.cpp
    model_test.cpp
    model_turn_test.cpp
    ownership_test.cpp
    transport_test.cpp
    url_test.cpp
)
target_link_libraries(ima2ui_transport_tests PRIVATE ima2ui::basic_definition ima2ui::lang ima2ui::openui_definition ima2ui::model_transport CURL::libcurl)
if(TARGET ima2ui_app)
    target_sources(ima2ui_transport_tests PRIVATE eval_test.cpp program_test.cpp sample_agents_test.cpp)
    target_link_libraries(ima2ui_transport_tests PRIVATE ima2ui::basic ima2ui::headless)
    add_dependencies(ima2ui_transport_tests ima2ui_app)
endif()
