# The part that needs no OpenGL, which the tests and the benchmarks share.
add_library(ima2ui_app_support STATIC
    agent_source.cpp
    allocations.cpp
    fonts.cpp
    look.cpp
    problems.cpp
    resources.cpp
    session_setup.cpp
    source.cpp
    timeline_steps.cpp
)
ima2ui_configure(ima2ui_app_support)
# Where GCC can inline our operator delete, it takes its free() for a mismatch.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(ima2ui_app_support PUBLIC
    ima2ui::headless ima2ui::ima2ui ima2ui::inspector ima2ui::lang ima2ui::locale ima2ui::model_transport
    ima2ui::openui ima2ui::shaper ima2ui::tools)
ima2ui_use(ima2ui_app_support headless imgui inspector text url)
ima2ui_share(look NEEDS headless HEADERS fonts.hpp look.hpp settings.hpp)

set(resources ${ima2ui_BINARY_DIR}/share/ima2ui)
foreach(font Inter-Regular Inter-SemiBold Inter-Italic Inter-SemiBoldItalic SourceCodePro-Regular NotoColorEmoji)
    find_file(IMA2UI_FONT_${font} ${font}.ttf PATH_SUFFIXES fonts share/fonts REQUIRED)
    configure_file(${IMA2UI_FONT_${font}} ${resources}/fonts/${font}.ttf COPYONLY)
endforeach()
file(GLOB_RECURSE samples CONFIGURE_DEPENDS RELATIVE ${ima2ui_SOURCE_DIR}/samples/streams ${ima2ui_SOURCE_DIR}/samples/streams/*.*)
foreach(sample ${samples})
    configure_file(${ima2ui_SOURCE_DIR}/samples/streams/${sample} ${resources}/samples/${sample} COPYONLY)
endforeach()

if(NOT IMA2UI_BUILD_APP)
    return()
endif()

foreach(dependency cli11 glad glfw libpng)
    include(${ima2ui_SOURCE_DIR}/third_party/${dependency}.cmake)
endforeach()

find_package(Threads REQUIRED)

add_executable(ima2ui_app
    check_command.cpp
    convert_command.cpp
    feed.cpp
    graphics.cpp
    main.cpp
    media.cpp
    prompt_command.cpp
    profile_command.cpp
    render_command.cpp
    viewer.cpp
    viewer_history.cpp
    window_command.cpp
)
ima2ui_configure(ima2ui_app)
set_target_properties(ima2ui_app PROPERTIES OUTPUT_NAME ima2ui)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS IMA2UI_VERSION="${ima2ui_VERSION}")
target_link_libraries(ima2ui_app PRIVATE ima2ui_app_support ima2ui::media CLI11::CLI11 glad::glad glfw PNG::PNG Threads::Threads)
ima2ui_use(ima2ui_app headless imgui inspector text url)
