# Makes a wheel of what is built, installs it in a folder of its own and runs pytest there. That stays if something fails.
cmake_minimum_required(VERSION 3.21)

set(python ${SOURCE}/.deps/agents/bin/python)
execute_process(COMMAND ${python} -c "import hatchling, pytest" RESULT_VARIABLE lacks_tools ERROR_QUIET)
if(lacks_tools)
    message("Skipped: there is no ${python} with hatchling and pytest. ./run test installs it.")
    return()
endif()

execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(ENV{PYTHONDONTWRITEBYTECODE} 1)
set(ENV{IMA2UI_LIBRARY} ${scratch}/library)
run(${CMAKE_COMMAND} -D BUILD=${BUILD} -D OUTPUT=${scratch}/library -P ${SOURCE}/cmake/library.cmake)
set(pip ${python} -m pip --quiet --disable-pip-version-check --no-cache-dir)
run(${pip} wheel --no-build-isolation --no-index --wheel-dir wheels ${SOURCE})
file(GLOB wheel ${scratch}/wheels/*.whl)
run(${pip} install --no-index --root-user-action ignore --target installed ${wheel})
# The package must need nothing of it.
file(REMOVE_RECURSE ${scratch}/library)

set(ENV{PYTHONPATH} ${scratch}/installed)
set(ENV{IMA2UI_PROGRAM} ${BUILD}/bin/ima2ui)
run(${python} -m pytest --quiet -ra -p no:cacheprovider --basetemp ${scratch}/pytest
    ${CMAKE_CURRENT_LIST_DIR} ${SOURCE}/samples/agents/test_a2a_agent.py)

file(REMOVE_RECURSE ${scratch})
