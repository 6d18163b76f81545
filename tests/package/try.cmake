# Uses ImA2UI in one WAY, in a folder of its own. That stays if something fails.
cmake_minimum_required(VERSION 3.21)

if(WAY STREQUAL "fetched" AND NOT CLANG)
    message("Skipped: there is no Clang.")
    return()
elseif(WAY STREQUAL "fetched" AND NOT EXISTS ${OLDEST_IMGUI})
    message("Skipped: there is no ${OLDEST_IMGUI}. .ci/run installs it.")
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

set(strictly -D "CMAKE_CXX_FLAGS=-O0 -fno-exceptions -fno-rtti -Wall -Wextra -Werror")

if(WAY STREQUAL "installed")
    run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/first)
    file(RENAME ${scratch}/first ${scratch}/moved)
    consume(-D CMAKE_CXX_COMPILER=${COMPILER} -D CMAKE_PREFIX_PATH=${scratch}/moved)
elseif(WAY STREQUAL "subdirectory")
    consume(-D CMAKE_CXX_COMPILER=${COMPILER} ${strictly} -D FROM=${SOURCE}
        -D CMAKE_UNITY_BUILD=ON -D CMAKE_UNITY_BUILD_BATCH_SIZE=0)
elseif(WAY STREQUAL "fetched")
    # A repository of the files as they are now, committed or not.
    file(GLOB entries LIST_DIRECTORIES ON ${SOURCE}/*)
    list(FILTER entries EXCLUDE REGEX "/(build|\\.)[^/]*$")
    file(COPY ${entries} DESTINATION ${scratch}/origin)
    run(${GIT} -C origin init --quiet --initial-branch main)
    run(${GIT} -C origin add --all)
    run(${GIT} -C origin -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Snapshot)
    consume(-D CMAKE_CXX_COMPILER=${CLANG} ${strictly} -D FROM=file://${scratch}/origin -D BUILD_SHARED_LIBS=ON
        -D imgui_DIR=${OLDEST_IMGUI}/lib/cmake/imgui -D EXPECTED_IMGUI=19200)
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
    # It was its own fonts that it used.
    file(REMOVE_RECURSE "${top}/share/ima2ui/fonts")
    execute_process(COMMAND "${top}/bin/ima2ui" render "${top}/share/ima2ui/samples/frame-profile.jsonl" -o out.png
        WORKING_DIRECTORY ${scratch} ERROR_VARIABLE complaint)
    if(NOT complaint MATCHES "some where")
        message(FATAL_ERROR "The program does not look for its fonts in the archive.")
    endif()
endif()

file(REMOVE_RECURSE ${scratch})
