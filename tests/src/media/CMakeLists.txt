find_program(IMA2UI_FFMPEG ffmpeg)

ima2ui_test(media fixtures.cpp icon_test.cpp picture_test.cpp playback_test.cpp trust_test.cpp widget_test.cpp)
target_link_libraries(ima2ui_media_tests PRIVATE ima2ui::media ima2ui_test_harness)
target_compile_definitions(ima2ui_media_tests PRIVATE IMA2UI_FFMPEG="${IMA2UI_FFMPEG}")
if(IMA2UI_BUILD_APP AND IMA2UI_BUILD_WINDOW)
    target_sources(ima2ui_media_tests PRIVATE program_test.cpp)
    add_dependencies(ima2ui_media_tests ima2ui_app)
endif()
