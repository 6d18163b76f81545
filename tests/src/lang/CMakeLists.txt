# This one links no ImGui.
ima2ui_test(lang
    action_test.cpp change_test.cpp
    function_test.cpp
    language_test.cpp
    operator_test.cpp
    reply_test.cpp
    state_test.cpp
    stored_reply_test.cpp
    streaming_test.cpp
    support.cpp
)
target_link_libraries(ima2ui_lang_tests PRIVATE ima2ui::agent ima2ui::basic_definition ima2ui::lang ima2ui::openui_definition)

ima2ui_test(every_way every_way_test.cpp)
target_link_libraries(ima2ui_every_way_tests PRIVATE ima2ui::agent ima2ui::basic_definition ima2ui::lang ima2ui::openui_definition ima2ui::tools_definition)

if(TARGET ima2ui_app)
    ima2ui_test(lang_ui program_test.cpp screen_test.cpp)
    target_link_libraries(ima2ui_lang_ui_tests PRIVATE ima2ui_test_harness)
    add_dependencies(ima2ui_lang_ui_tests ima2ui_app)
endif()
