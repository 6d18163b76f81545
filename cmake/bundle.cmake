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

# Copies the licence of each conda package that owns one of these files, which are relative to `prefix`.
function(copy_conda_licences prefix)
    file(GLOB records ${prefix}/conda-meta/*.json)
    foreach(record ${records})
        file(READ ${record} json)
        foreach(file ${ARGN})
            string(FIND "${json}" "\"${file}\"" at)
            if(at EQUAL -1)
                continue()
            endif()
            foreach(key name version license)
                string(JSON ${key} GET "${json}" ${key})
            endforeach()
            file(APPEND ${licences}/index.txt "${name} ${version}: ${license}\n")
            copy_conda_texts(${prefix} ${licences}/${name} ${record})
            # A project that is split into several packages may keep its licence in another of them.
            if(NOT EXISTS ${licences}/${name})
                file(GLOB siblings ${prefix}/conda-meta/*-${version}-*.json)
                copy_conda_texts(${prefix} ${licences}/${name} ${siblings})
            endif()
            if(NOT EXISTS ${licences}/${name})
                message(FATAL_ERROR "The licence of ${name} is neither installed nor in conda's cache of packages.")
            endif()
            break()
        endforeach()
    endforeach()
endfunction()

function(copy_conda_texts prefix destination)
    foreach(record ${ARGN})
        file(READ ${record} json)
        string(JSON package GET "${json}" extracted_package_dir)
        string(REGEX MATCHALL "share/licenses/[^\"]*" installed "${json}")
        list(TRANSFORM installed PREPEND ${prefix}/)
        file(GLOB texts ${package}/info/licenses/* ${installed})
        if(texts)
            file(COPY ${texts} DESTINATION ${destination})
        endif()
    endforeach()
endfunction()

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
    file(WRITE ${top}/share/ima2ui/fonts.conf [[
<?xml version="1.0"?>
<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir>/usr/share/fonts</dir>
  <dir prefix="xdg">fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
]])
endif()
