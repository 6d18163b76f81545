# Uses ImA2UI in one WAY, in a folder of its own. That stays if something fails.
cmake_minimum_required(VERSION 3.21)

if(WAY STREQUAL "fetched" AND NOT CLANG)
    message("Skipped: there is no Clang.")
    return()
elseif(WAY STREQUAL "fetched" AND NOT EXISTS ${OLDEST_IMGUI})
    message("Skipped: there is no ${OLDEST_IMGUI}. ./run test installs it.")
    return()
elseif(WAY STREQUAL "parts" AND NOT GENERATOR STREQUAL "Ninja")
    message("Skipped: only Ninja lists what it would build.")
    return()
endif()

execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Builds and runs the consumer, with these arguments to CMake.
function(consume)
    file(COPY ${CMAKE_CURRENT_LIST_DIR}/consumer DESTINATION ${scratch})
    run(${CMAKE_COMMAND} -S consumer -B build -G ${GENERATOR} -D WAY=${WAY} -D CMAKE_CXX_COMPILER_LAUNCHER= ${ARGN})
    cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
    if(DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL})
        set(jobs $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
    endif()
    run(${CMAKE_COMMAND} --build build --parallel ${jobs})
    file(GLOB streams ${SOURCE}/samples/streams/*.jsonl)
    run(${scratch}/build/host ${streams})
endfunction()

# Fails unless a host with these options and links would build just the core and the libraries named last.
function(expect_built options links)
    run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/parts -B build -G Ninja -D CMAKE_CXX_COMPILER=${COMPILER}
        -D FROM=${SOURCE} -D "OPTIONS=${options}" -D "LINKS=${links}" -U "IMA2UI_BUILD_*")
    execute_process(COMMAND ${CMAKE_COMMAND} --build ${scratch}/build -- -t commands all
        OUTPUT_VARIABLE commands COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "CMakeFiles/ima2ui_[a-z_]+" built "${commands}")
    list(TRANSFORM built REPLACE "CMakeFiles/ima2ui_" "")
    list(REMOVE_DUPLICATES built)
    set(expected basic basic_definition protocol renderer views ${ARGN})
    list(SORT built)
    list(SORT expected)
    if(NOT built STREQUAL expected)
        message(FATAL_ERROR "A host that links '${links}' builds ${built}, and not ${expected}.")
    endif()
endfunction()

set(strictly "-O0 -fno-exceptions -fno-rtti -Wall -Wextra -Werror")

if(WAY STREQUAL "installed")
    run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/first)
    file(RENAME ${scratch}/first ${scratch}/moved)
    consume(-D CMAKE_CXX_COMPILER=${COMPILER} -D CMAKE_PREFIX_PATH=${scratch}/moved)
elseif(WAY STREQUAL "subdirectory")
    consume(-D CMAKE_CXX_COMPILER=${COMPILER} -D CMAKE_CXX_FLAGS=${strictly} -D FROM=${SOURCE}
        -D CMAKE_UNITY_BUILD=ON -D CMAKE_UNITY_BUILD_BATCH_SIZE=0)
    consume(-D DISABLED=ON)
elseif(WAY STREQUAL "amalgamated")
    run(${CMAKE_COMMAND} -D OUTPUT=${scratch}/files -P ${SOURCE}/cmake/amalgamate.cmake)
    file(GLOB sources ${scratch}/files/ima2ui/*.cpp)
    # As a host that defines an engine's macros everywhere.
    run(${COMPILER} -std=c++20 -fno-exceptions -fno-rtti -include ${SOURCE}/tests/windows/engine_macros.hpp
        -I files -I ${IMGUI}/include ${SOURCE}/samples/minimal/main.cpp ${sources}
        -L ${IMGUI}/lib -Wl,-rpath,${IMGUI}/lib -limgui -lglad -lglfw -o minimal)
    # It has linked and loaded once it can say this.
    execute_process(COMMAND ${CMAKE_COMMAND} -E env --unset=DISPLAY --unset=WAYLAND_DISPLAY --unset=XDG_RUNTIME_DIR
        ${scratch}/minimal ERROR_VARIABLE complaint TIMEOUT 60)
    if(NOT complaint MATCHES "Cannot open a window")
        message(FATAL_ERROR "The sample does not start: ${complaint}")
    endif()
elseif(WAY STREQUAL "fetched")
    # A repository of the files as they are now, committed or not.
    file(GLOB entries LIST_DIRECTORIES ON ${SOURCE}/*)
    list(FILTER entries EXCLUDE REGEX "/(build|\\.)[^/]*$")
    file(COPY ${entries} DESTINATION ${scratch}/origin)
    run(${GIT} -C origin init --quiet --initial-branch main)
    run(${GIT} -C origin add --all)
    run(${GIT} -C origin -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Snapshot)
    # conda-forge's Clang does not look for libc++ beside itself.
    cmake_path(GET CLANG PARENT_PATH clang_folder)
    set(folders ${OLDEST_IMGUI}/lib:${clang_folder}/../lib)
    set(ENV{LDFLAGS} "-L${clang_folder}/../lib -Wl,-rpath,${folders} -Wl,-rpath-link,${folders}")
    consume(-D CMAKE_CXX_COMPILER=${CLANG} -D "CMAKE_CXX_FLAGS=${strictly} -stdlib=libc++"
        -D FROM=file://${scratch}/origin -D BUILD_SHARED_LIBS=ON -D CMAKE_UNITY_BUILD=ON
        -D CMAKE_DISABLE_FIND_PACKAGE_PCRE2=ON -D CMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
        -D imgui_DIR=${OLDEST_IMGUI}/lib/cmake/imgui -D EXPECTED_IMGUI=19200)
elseif(WAY STREQUAL "parts")
    expect_built("" "")
    expect_built("" openui data_views openui openui_definition tools tools_definition)
    expect_built("" diagrams data_views diagrams tools tools_definition)
    expect_built(HEADLESS headless headless recorder)
    expect_built(INSPECTOR recorder recorder)
    expect_built(TRANSPORT transport transport)
    expect_built(TRANSPORT model_transport agent lang model_transport transport)
elseif(WAY STREQUAL "archive")
    run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -B packed)
    file(GLOB archive ${scratch}/packed/*.tar.gz)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION "${scratch}/some where")
    file(GLOB top "${scratch}/some where/*")
    run(${CMAKE_COMMAND} -D READELF=${READELF} -D "FOLDER=${top}" -P ${CMAKE_CURRENT_LIST_DIR}/search_paths.cmake)
    run("${top}/bin/ima2ui" render "${top}/share/ima2ui/samples/frame-profile.jsonl" -o out.png)
    file(SIZE ${scratch}/out.png bytes)
    if(bytes LESS 10000)
        message(FATAL_ERROR "The picture is all but empty.")
    endif()
    # Each library comes from the archive, or is a part of the C library.
    file(GLOB loaded "${top}/lib/libav*" "${top}/lib/libSDL*")
    execute_process(COMMAND ldd "${top}/bin/ima2ui" ${loaded} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[^\t]* => [^\n]*" foreign "${listing}")
    list(FILTER foreign EXCLUDE REGEX "some where|^lib(c|m|mvec|dl|rt|pthread|resolv|util)\\.so")
    if(foreign OR NOT loaded)
        message(FATAL_ERROR "The archive lacks libraries: ${foreign}")
    endif()
    foreach(package cli11 ffmpeg font-inter icu imgui libcurl libstdcxx nlohmann_json)
        if(NOT EXISTS "${top}/share/doc/ima2ui/licenses/${package}")
            message(FATAL_ERROR "The archive lacks the licence of ${package}.")
        endif()
    endforeach()
    # It was its own fonts that it used.
    file(REMOVE_RECURSE "${top}/share/ima2ui/fonts")
    execute_process(COMMAND "${top}/bin/ima2ui" render "${top}/share/ima2ui/samples/frame-profile.jsonl" -o out.png
        WORKING_DIRECTORY ${scratch} ERROR_VARIABLE complaint)
    if(NOT complaint MATCHES "some where")
        message(FATAL_ERROR "The program does not look for its fonts in the archive.")
    endif()
endif()

file(REMOVE_RECURSE ${scratch})
