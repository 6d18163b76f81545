# What all of our targets share. Nothing here is global, so a host's own flags stay as they are.

include(${CMAKE_CURRENT_LIST_DIR}/visibility.cmake)

function(ima2ui_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    ima2ui_see_own_folder(${target})
    # The $<1:…> keeps Visual Studio from adding a folder for each configuration, away from the program's fonts.
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        CXX_SCAN_FOR_MODULES OFF
        RUNTIME_OUTPUT_DIRECTORY $<1:${ima2ui_BINARY_DIR}/bin>)
    if(MSVC)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /Zc:preprocessor $<$<BOOL:${IMA2UI_WARNINGS_AS_ERRORS}>:/WX>)
    elseif(NOT ima2ui_IS_TOP_LEVEL AND NOT IMA2UI_WARNINGS_AS_ERRORS)
        # Our warnings would also be about the host's ImGui headers, and its -Werror would make them errors.
        target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
            $<$<BOOL:${IMA2UI_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # A unity file has more sections than a plain object file can count.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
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
    # A DLL exports all of its functions, as our libraries share more than their public headers. None shares a variable.
    set_target_properties(ima2ui_${name} PROPERTIES
        EXPORT_NAME ${name}
        POSITION_INDEPENDENT_CODE ON
        WINDOWS_EXPORT_ALL_SYMBOLS ON)
    target_include_directories(ima2ui_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    if(NOT WIN32)
        # So that a host's linker can leave out what it does not use.
        target_compile_options(ima2ui_${name} PRIVATE -ffunction-sections -fdata-sections)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Lets position-independent code inline its own functions, as Clang does by default.
        target_compile_options(ima2ui_${name} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# ima2ui_draws(target [kept…]) compiles a target's sources, but for those kept, only where ImGui is not disabled. Only
# the preprocessor can tell, since IMGUI_DISABLE may be in imconfig.h or be set for one configuration. The test goes into
# CMake's unity files, which have one source each unless the host wants more.
function(ima2ui_draws target)
    if(NOT CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 1)
    endif()
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD_CODE_BEFORE_INCLUDE "#include <imgui.h>\n#ifndef IMGUI_DISABLE"
        UNITY_BUILD_CODE_AFTER_INCLUDE "#endif")
    if(ARGN)
        set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
endfunction()
