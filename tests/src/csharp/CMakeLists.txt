# Each of these builds a C# program with the SDK in .deps/dotnet, and runs it against the shared library.
find_program(IMA2UI_TEST_MONO mono HINTS ${ima2ui_SOURCE_DIR}/.deps/mono/bin DOC "A second runtime for the C# tests")

function(ima2ui_csharp_test name way)
    add_test(NAME "package: C# ${name}" COMMAND ${CMAKE_COMMAND}
        -D WAY=${way} -D SOURCE=${ima2ui_SOURCE_DIR} -D OUTPUT=${ima2ui_BINARY_DIR}/csharp
        -D LIBRARY=$<TARGET_FILE:ima2ui_c> -D MONO=${IMA2UI_TEST_MONO} -P ${CMAKE_CURRENT_SOURCE_DIR}/try.cmake)
    # Their builds share a folder.
    set_tests_properties("package: C# ${name}" PROPERTIES
        TIMEOUT 600 SKIP_REGULAR_EXPRESSION "Skipped: " RESOURCE_LOCK csharp COST 50)
endfunction()

ima2ui_csharp_test("passes its tests on .NET" dotnet)
ima2ui_csharp_test("passes its tests on Mono, and a new domain starts clean" mono)
ima2ui_csharp_test("draws the sample, clicks and gets the action" sample)
