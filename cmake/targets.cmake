# What all of our targets share. Nothing here is global, so a host's own flags stay as they are.

include(${CMAKE_CURRENT_LIST_DIR}/visibility.cmake)

function(ima2ui_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    ima2ui_see_own_folder(${target})
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        CXX_SCAN_FOR_MODULES OFF
        RUNTIME_OUTPUT_DIRECTORY ${ima2ui_BINARY_DIR}/bin)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${IMA2UI_WARNINGS_AS_ERRORS}>:/WX>)
    elseif(NOT ima2ui_IS_TOP_LEVEL AND NOT IMA2UI_WARNINGS_AS_ERRORS)
        # Our warnings would also be about the host's ImGui headers, and its -Werror would make them errors.
        target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${IMA2UI_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    # Our presets define it, in precompiled.cmake.
    if(COMMAND ima2ui_use_precompiled)
        ima2ui_use_precompiled(${target} ${ARGN})
    endif()
endfunction()

# ima2ui_library(name sources…) makes ima2ui::name, with the public headers in ./include. package.cmake
# installs it.
function(ima2ui_library name)
    add_library(ima2ui_${name} ${ARGN})
    set_property(GLOBAL APPEND PROPERTY IMA2UI_LIBRARIES ${name})
    add_library(ima2ui::${name} ALIAS ima2ui_${name})
    ima2ui_configure(ima2ui_${name})
    set_target_properties(ima2ui_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_include_directories(ima2ui_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Lets position-independent code inline its own functions, as Clang does by default.
        target_compile_options(ima2ui_${name} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()
