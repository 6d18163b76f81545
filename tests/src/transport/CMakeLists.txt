include(${ima2ui_SOURCE_DIR}/third_party/curl.cmake)

ima2ui_test(transport cut_test.cpp proxy_test.cpp transport_test.cpp)
target_link_libraries(ima2ui_transport_tests PRIVATE ima2ui::basic_definition ima2ui::lang ima2ui::openui_definition ima2ui::model_transport CURL::libcurl)
if(TARGET ima2ui_app)
    add_dependencies(ima2ui_transport_tests ima2ui_app)
endif()
