# The loopback server is written for POSIX.
if(NOT UNIX)
    return()
endif()
find_program(IMA2UI_FFMPEG ffmpeg)

ima2ui_test(media fixtures.cpp loopback_server.cpp picture_test.cpp playback_test.cpp)
target_link_libraries(ima2ui_media_tests PRIVATE ima2ui::media)
target_compile_definitions(ima2ui_media_tests PRIVATE IMA2UI_FFMPEG="${IMA2UI_FFMPEG}")
