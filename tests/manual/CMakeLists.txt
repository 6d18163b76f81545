# ./run test installs this Python. The tutorials use ./run's own build.
set(python ${ima2ui_SOURCE_DIR}/.deps/agents/bin/python)
foreach(part commands links tutorials)
    set(name "manual: its ${part} work")
    add_test(NAME ${name} COMMAND sh -c [[
        "$0" -c "import pytest" || { echo "Skipped: ./run test installs pytest."; exit; }
        exec "$0" -B -m pytest --quiet -ra -p no:cacheprovider "$1"]] ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_${part}.py)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT IMA2UI_BUILD=${ima2ui_BINARY_DIR} TIMEOUT 600
        SKIP_REGULAR_EXPRESSION "Skipped: |\n([0-9]+ passed, )?[0-9]+ skipped")
endforeach()
# It starts the build, which must find nothing else at work there.
set_tests_properties("manual: its tutorials work" PROPERTIES RUN_SERIAL ON)
