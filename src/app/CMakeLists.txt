# The part that needs no OpenGL, which the tests and the benchmarks share.
add_library(ima2ui_app_support STATIC
    agent_source.cpp
    allocations.cpp
    files.cpp
    host_link.cpp
    media.cpp
    problems.cpp
    session_setup.cpp
    source.cpp
    timeline_steps.cpp
    vocabulary.cpp
)
ima2ui_configure(ima2ui_app_support)
if(WIN32)
    target_sources(ima2ui_app_support PRIVATE system_windows.cpp)
else()
    target_sources(ima2ui_app_support PRIVATE system_posix.cpp)
endif()
# Where GCC can inline our operator delete, it takes its free() for a mismatch. <windows.h> has macros for common names.
set_source_files_properties(allocations.cpp system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(ima2ui_app_support PUBLIC ima2ui::attach ima2ui::model_transport ima2ui_standalone)
ima2ui_use(ima2ui_app_support attach imgui standalone text url)

set(resources ${ima2ui_BINARY_DIR}/share/ima2ui)
file(GLOB_RECURSE samples CONFIGURE_DEPENDS RELATIVE ${ima2ui_SOURCE_DIR}/samples/streams ${ima2ui_SOURCE_DIR}/samples/streams/*.*)
foreach(sample ${samples})
    configure_file(${ima2ui_SOURCE_DIR}/samples/streams/${sample} ${resources}/samples/${sample} COPYONLY)
endforeach()

configure_file(eval/requests.txt ${resources}/requests.txt COPYONLY)

if(NOT IMA2UI_BUILD_APP)
    return()
endif()

foreach(dependency cli11 libpng)
    include(${ima2ui_SOURCE_DIR}/third_party/${dependency}.cmake)
endforeach()
find_package(Threads REQUIRED)

# The tools that `ima2ui mcp` serves, which the fuzzers call too.
add_library(ima2ui_app_tools STATIC
    catalog_command.cpp
    mcp/server.cpp
    mcp/tools.cpp
    png.cpp
    stream_schema.cpp
    test/pictures.cpp
    test/run.cpp
)
ima2ui_configure(ima2ui_app_tools)
target_link_libraries(ima2ui_app_tools PUBLIC ima2ui_app_support PNG::PNG Threads::Threads)
ima2ui_use(ima2ui_app_tools attach headless imgui standalone text url)

add_executable(ima2ui_app
    attach_command.cpp
    check_command.cpp
    convert_command.cpp
    eval/eval_command.cpp
    eval/sheet.cpp
    eval/trial.cpp
    main.cpp
    mcp/mcp_command.cpp
    profile_command.cpp
    prompt_command.cpp
    render_command.cpp
    test/test_command.cpp
)
ima2ui_configure(ima2ui_app)
set_target_properties(ima2ui_app PROPERTIES OUTPUT_NAME ima2ui)
set_source_files_properties(main.cpp mcp/server.cpp PROPERTIES COMPILE_DEFINITIONS IMA2UI_VERSION="${ima2ui_VERSION}")
target_link_libraries(ima2ui_app PRIVATE ima2ui_app_tools CLI11::CLI11)
ima2ui_use(ima2ui_app attach headless imgui standalone text url)

if(MINGW)
    target_sources(ima2ui_app PRIVATE ima2ui.rc)
elseif(WIN32)
    target_sources(ima2ui_app PRIVATE ima2ui.manifest)
endif()

if(IMA2UI_BUILD_WINDOW)
    foreach(dependency glad glfw)
        include(${ima2ui_SOURCE_DIR}/third_party/${dependency}.cmake)
    endforeach()
    target_sources(ima2ui_app PRIVATE agent_chat.cpp feed.cpp graphics.cpp viewer.cpp viewer_history.cpp window_command.cpp)
    target_link_libraries(ima2ui_app PRIVATE ima2ui::chat_panel glad::glad glfw)
else()
    target_sources(ima2ui_app PRIVATE left_out/window.cpp)
endif()

if(IMA2UI_BUILD_TESTS)
    # Never built: it gives the linter the flags of what this build does not use.
    add_library(ima2ui_left_out OBJECT EXCLUDE_FROM_ALL
        ../standalone/left_out/media.cpp ../standalone/left_out/shaper.cpp left_out/window.cpp)
    ima2ui_configure(ima2ui_left_out)
    target_link_libraries(ima2ui_left_out PRIVATE ima2ui_app_support)
    ima2ui_use(ima2ui_left_out standalone)
endif()
