# One shared library with all of ours inside it, and an ImGui that no other code in the process can see.
include(${ima2ui_SOURCE_DIR}/third_party/imgui.cmake)
get_target_property(imgui_type ${IMA2UI_IMGUI_TARGET} TYPE)
if(BUILD_SHARED_LIBS)
    message(STATUS "ima2ui: the C library is left out, as it cannot hide shared libraries (BUILD_SHARED_LIBS)")
    return()
elseif(imgui_type STREQUAL "SHARED_LIBRARY")
    find_program(IMA2UI_PATCHELF patchelf DOC "Version 0.18 or later, to give a shared ImGui private names")
    if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR NOT IMA2UI_PATCHELF)
        message(STATUS "ima2ui: the C library is left out. It needs a static ImGui or, on Linux, patchelf")
        return()
    endif()
endif()

add_library(ima2ui_c SHARED
    boundary.cpp
    catalog.cpp
    client.cpp
    draw_lists.cpp
    function.cpp
    handles.cpp
    headless.cpp
    input_queue.cpp
    setup.cpp
    view.cpp
    view_calls.cpp
)
add_library(ima2ui::c ALIAS ima2ui_c)
ima2ui_configure(ima2ui_c)
set_target_properties(ima2ui_c PROPERTIES
    EXPORT_NAME c
    DEFINE_SYMBOL IMA2UI_EXPORTS
    INTERFACE_COMPILE_FEATURES ""
    LIBRARY_OUTPUT_DIRECTORY $<1:${ima2ui_BINARY_DIR}/lib>
    BUILD_RPATH $ORIGIN)
target_compile_definitions(ima2ui_c PRIVATE IMA2UI_VERSION="${ima2ui_VERSION}")
target_include_directories(ima2ui_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(ima2ui_c PRIVATE ima2ui_standalone)
ima2ui_use(ima2ui_c imgui standalone)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # At -O2 GCC would not vectorise the loop over the indices.
    target_compile_options(ima2ui_c PRIVATE -ftree-vectorize)
endif()

if(APPLE)
    target_link_options(ima2ui_c PRIVATE LINKER:-exported_symbol,_ima2ui_* LINKER:-dead_strip)
elseif(NOT WIN32)
    target_link_options(ima2ui_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    # ImGui's package names the libraries of its backends, which we do not use.
    target_link_options(ima2ui_c PRIVATE LINKER:--as-needed LINKER:--gc-sections)
endif()

set(script ${ima2ui_SOURCE_DIR}/cmake/private_imgui.cmake)
if(imgui_type STREQUAL "SHARED_LIBRARY")
    set(private_imgui ${ima2ui_BINARY_DIR}/lib/libima2ui_imgui.so)
    add_custom_command(TARGET ima2ui_c POST_BUILD BYPRODUCTS ${private_imgui} VERBATIM
        COMMAND ${CMAKE_COMMAND} -D PATCHELF=${IMA2UI_PATCHELF} -D NM=${CMAKE_NM} -D LIBRARY=$<TARGET_FILE:ima2ui_c>
            -D IMGUI=$<TARGET_FILE:${IMA2UI_IMGUI_TARGET}> -D COPY=${private_imgui} -P ${script})
    set_target_properties(ima2ui_c PROPERTIES
        IMA2UI_PRIVATE_IMGUI ${private_imgui}
        LINK_DEPENDS "${script};${ima2ui_SOURCE_DIR}/cmake/private_names.cmake")
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_custom_command(TARGET ima2ui_c POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -D NM=${CMAKE_NM} -D LIBRARY=$<TARGET_FILE:ima2ui_c> -P ${script})
endif()
