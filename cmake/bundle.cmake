# cpack runs this before it packs. It adds what the program takes from the package manager's prefixes: libraries,
# certificates and the licences of all that. The rest, such as the C library and the graphics driver, is the system's.
cmake_minimum_required(VERSION 3.21)

if(POLICY CMP0207)
    cmake_policy(SET CMP0207 NEW)
endif()

set(top ${CPACK_TEMPORARY_DIRECTORY})
set(licences ${top}/${CPACK_IMA2UI_DOCDIR}/licenses)
set(library_folder ${top}/${CPACK_IMA2UI_LIBDIR})
if(CMAKE_HOST_WIN32)
    set(library_folder ${top}/bin)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/bundled_files.cmake)

# vcpkg has a second prefix for debug builds, and copies its DLLs to the program's side.
list(FILTER CPACK_IMA2UI_PREFIXES EXCLUDE REGEX "/debug/?$")
cmake_path(GET CPACK_IMA2UI_PROGRAM PARENT_PATH program_folder)
list(TRANSFORM CPACK_IMA2UI_PREFIXES APPEND /bin OUTPUT_VARIABLE dll_folders)

foreach(prefix ${CPACK_IMA2UI_PREFIXES})
    file(REAL_PATH ${prefix} prefix)
    # These are loaded when a stream first needs them, so the program does not name them.
    set(loaded "")
    if(CPACK_IMA2UI_HAS_MEDIA)
        file(GLOB loaded ${prefix}/lib/* ${prefix}/bin/*.dll)
        list(FILTER loaded INCLUDE REGEX
            "/(lib)?(avcodec|avformat|avutil|swresample|swscale|SDL2|SDL2-2\\.0|SDL3)(\\.so\\.[0-9]+|\\.[0-9]+\\.dylib|(-[0-9]+)?\\.dll)$")
    endif()
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${CPACK_IMA2UI_PROGRAM} LIBRARIES ${loaded}
        DIRECTORIES ${dll_folders}
        PRE_EXCLUDE_REGEXES "^(api|ext)-ms-"
        POST_EXCLUDE_REGEXES "[Ss]ystem32"
        RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX found)
    # The same file may be reached by two paths.
    foreach(name ${found_FILENAMES})
        list(APPEND libraries ${found_${name}})
    endforeach()

    # What is compiled in, or copied as data.
    set(taken include/nlohmann/json.hpp include/CLI/CLI.hpp include/glad/glad.h ssl/cacert.pem)
    file(GLOB fonts RELATIVE ${top}/share/ima2ui ${top}/share/ima2ui/fonts/*)
    list(APPEND taken ${fonts})
    foreach(library ${libraries} ${loaded})
        file(REAL_PATH ${library} real)
        cmake_path(IS_PREFIX prefix ${real} is_packaged)
        cmake_path(IS_PREFIX program_folder ${real} is_beside_program)
        if(is_packaged OR is_beside_program)
            cmake_path(GET library FILENAME name)
            file(COPY_FILE ${real} ${library_folder}/${name})
            file(RELATIVE_PATH relative ${prefix} ${real})
            list(APPEND taken ${relative})
        endif()
    endforeach()

    if(EXISTS ${prefix}/ssl/cacert.pem)
        file(COPY ${prefix}/ssl/cacert.pem DESTINATION ${top}/share/ima2ui)
    endif()
    copy_conda_licences(${prefix} ${taken})
    # vcpkg's.
    file(GLOB notices RELATIVE ${prefix}/share ${prefix}/share/*/copyright)
    foreach(notice ${notices})
        configure_file(${prefix}/share/${notice} ${licences}/${notice} COPYONLY)
    endforeach()
endforeach()

if(CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
    file(RPATH_SET FILE ${top}/bin/ima2ui NEW_RPATH "$ORIGIN/../${CPACK_IMA2UI_LIBDIR}")
    if(EXISTS ${library_folder}/libima2ui_c.so)
        file(RPATH_SET FILE ${library_folder}/libima2ui_c.so NEW_RPATH "$ORIGIN")
    endif()
    write_fontconfig_settings(${top})
endif()
