option(IMA2UI_WITH_LIBFUZZER "Build ima2ui_fuzzer. The preset 'fuzz' has the flags that it needs" OFF)

add_library(ima2ui_fuzz_targets STATIC
    agent_targets.cpp
    chat_targets.cpp
    frames_target.cpp
    mutation.cpp
    protocol_targets.cpp
    recording_target.cpp
    script_player.cpp
    script_writer.cpp
    server_targets.cpp
    statements_target.cpp
    steps_target.cpp
    support.cpp
    targets.cpp
    text_targets.cpp
    tools_targets.cpp
    values_target.cpp
    window.cpp
)
ima2ui_configure(ima2ui_fuzz_targets)
target_link_libraries(ima2ui_fuzz_targets PUBLIC ima2ui::agent ima2ui::data_views ima2ui::diagrams ima2ui::headless
    ima2ui::inspector ima2ui::lang ima2ui::model_transport ima2ui::openui ima2ui_app_tools)

ima2ui_test(fuzz replay_test.cpp)
target_link_libraries(ima2ui_fuzz_tests PRIVATE ima2ui_fuzz_targets)

if(IMA2UI_WITH_LIBFUZZER)
    add_executable(ima2ui_fuzzer main.cpp)
    target_link_options(ima2ui_fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # Never built: it gives the linter the file's flags.
    add_library(ima2ui_fuzzer OBJECT EXCLUDE_FROM_ALL main.cpp)
    if(NOT MSVC)
        target_compile_options(ima2ui_fuzz_targets PRIVATE -O0)
    endif()
endif()
ima2ui_configure(ima2ui_fuzzer)
target_link_libraries(ima2ui_fuzzer PRIVATE ima2ui_fuzz_targets)
