set(name "package: Python installs the wheel, and passes its tests and the sample's")
add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -D SOURCE=${ima2ui_SOURCE_DIR} -D BUILD=${ima2ui_BINARY_DIR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/try.cmake)
set_tests_properties(${name} PROPERTIES TIMEOUT 600 COST 100 SKIP_REGULAR_EXPRESSION "^Skipped: ")
