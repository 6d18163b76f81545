find_package(Catch2 3 CONFIG REQUIRED)
include(Catch)

add_library(ima2ui_test_support STATIC support/files.cpp support/process.cpp)
ima2ui_configure(ima2ui_test_support)
target_compile_definitions(ima2ui_test_support PRIVATE IMA2UI_SOURCE_DIR="${ima2ui_SOURCE_DIR}")
target_link_libraries(ima2ui_test_support PUBLIC ima2ui::protocol Catch2::Catch2WithMain)

# ima2ui_test(name sources…) makes the program ima2ui_<name>_tests, and a CTest test of each of its cases.
function(ima2ui_test name)
    add_executable(ima2ui_${name}_tests ${ARGN})
    ima2ui_configure(ima2ui_${name}_tests)
    if(NOT MSVC)
        # Optimising the expansions of Catch2's macros would double the time of a build.
        target_compile_options(ima2ui_${name}_tests PRIVATE -O0)
    endif()
    target_link_libraries(ima2ui_${name}_tests PRIVATE ima2ui_test_support)
    catch_discover_tests(ima2ui_${name}_tests TEST_PREFIX "${name}: " DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(protocol)
add_subdirectory(agent)

if(IMA2UI_BUILD_RENDERER)
    add_library(ima2ui_test_harness STATIC support/harness.cpp)
    ima2ui_configure(ima2ui_test_harness)
    target_link_libraries(ima2ui_test_harness PUBLIC ima2ui_headless ima2ui_test_support)
    add_subdirectory(bench)
    add_subdirectory(renderer)
    if(IMA2UI_BUILD_APP)
        add_subdirectory(app)
    endif()
endif()
