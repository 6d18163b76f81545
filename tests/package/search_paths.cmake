# Fails if a program or a shared library below FOLDER would look for libraries in the folder that it is started from.
cmake_minimum_required(VERSION 3.21)

if(NOT READELF)
    message("Skipped: there is no readelf.")
    return()
endif()

file(GLOB programs ${FOLDER}/bin/*)
file(GLOB_RECURSE libraries ${FOLDER}/libima2ui_*.so)
if(NOT programs AND NOT libraries)
    message(FATAL_ERROR "There is nothing to check in ${FOLDER}.")
endif()
foreach(file ${programs} ${libraries})
    execute_process(COMMAND ${READELF} --dynamic ${file} OUTPUT_VARIABLE section COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "\\(R(UN)?PATH\\)[^\n]*" lines "${section}")
    # An entry starts after the bracket or a colon, and must be absolute or start at the file's own folder.
    string(REGEX REPLACE "\\(R(UN)?PATH\\)[^[]*" "" paths "${lines}")
    if(paths MATCHES "[[:][^/$]")
        message(FATAL_ERROR "${file} has an empty or relative entry in its search path: ${paths}")
    endif()
endforeach()
