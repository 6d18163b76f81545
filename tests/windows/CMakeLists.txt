# Every public header must compile after <windows.h> and Unreal's macros.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS
    ${ima2ui_SOURCE_DIR}/protocol/*.hpp ${ima2ui_SOURCE_DIR}/renderer/*.hpp
    ${ima2ui_SOURCE_DIR}/catalog/*.hpp ${ima2ui_SOURCE_DIR}/src/*.hpp)
list(FILTER headers INCLUDE REGEX "/include/ima2ui/[^/]*$")
list(TRANSFORM headers REPLACE "/ima2ui/[^/]*$" "" OUTPUT_VARIABLE public_folders)
list(REMOVE_DUPLICATES public_folders)

# For `./run windows`, which has no ImGui, GLFW or FFmpeg to link, and takes their headers from this folder of Linux's.
set(IMA2UI_TEST_FOREIGN_HEADERS "" CACHE PATH "Compiles, and does not link, what the build leaves out")
if(NOT IMA2UI_TEST_FOREIGN_HEADERS)
    return()
endif()

function(ima2ui_compile_only target)
    add_library(${target} OBJECT ${ARGN})
    ima2ui_configure(${target})
    target_include_directories(${target} PRIVATE ${public_folders})
    target_link_libraries(${target} PRIVATE CURL::libcurl ICU::uc)
    foreach(folder "" freetype2 fribidi harfbuzz SDL2)
        target_compile_options(${target} PRIVATE -idirafter${IMA2UI_TEST_FOREIGN_HEADERS}/${folder})
    endforeach()
    # SDL's header for the processor clashes with Clang's, and we use nothing of it.
    target_compile_definitions(${target} PRIVATE IMA2UI_VERSION="" SDL_cpuinfo_h_)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endfunction()

foreach(dependency curl icu)
    include(${ima2ui_SOURCE_DIR}/third_party/${dependency}.cmake)
endforeach()

list(TRANSFORM headers REPLACE "^.*/include/(ima2ui/[^/]*)$" "#include <\\1>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT public_headers.cpp CONTENT "#include \"tests/windows/engine_macros.hpp\"\n${includes}")
ima2ui_compile_only(ima2ui_public_headers ${CMAKE_CURRENT_BINARY_DIR}/public_headers.cpp)

# One unity file for each library, as their local names may clash.
foreach(pattern renderer catalog/views catalog/basic catalog/tools catalog/openui src/agent/chat src/headless
        src/inspector src/media src/standalone src/c src/app)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ima2ui_SOURCE_DIR}/${pattern}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(record|locale|left_out)/|definition|functions|date_format|_posix")
    string(MAKE_C_IDENTIFIER ima2ui_unlinked_${pattern} target)
    ima2ui_compile_only(${target} ${sources})
endforeach()
target_include_directories(ima2ui_unlinked_src_c PRIVATE ${ima2ui_SOURCE_DIR}/src/c/include)
target_compile_definitions(ima2ui_unlinked_src_c PRIVATE IMA2UI_EXPORTS)
set_source_files_properties(${ima2ui_SOURCE_DIR}/src/app/system_windows.cpp
    ${ima2ui_SOURCE_DIR}/src/standalone/resources_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
