# Each of these builds or runs something outside the checkout, as a user would.
find_package(Git REQUIRED)
find_program(IMA2UI_TEST_CLANG NAMES clang++-22 clang++ DOC "A second compiler for the package tests")
set(IMA2UI_TEST_OLDEST_IMGUI ${ima2ui_SOURCE_DIR}/.deps/imgui-1.92.0 CACHE PATH "Where ImGui 1.92.0 is installed")
set(IMA2UI_TEST_OTHER_IMGUI ${ima2ui_SOURCE_DIR}/.deps/imgui-1.90.9 CACHE PATH "Where ImGui 1.90.9 is installed")

function(ima2ui_package_test name way)
    add_test(NAME "package: ${name}" COMMAND ${CMAKE_COMMAND}
        -D WAY=${way} -D SOURCE=${ima2ui_SOURCE_DIR} -D BUILD=${ima2ui_BINARY_DIR} -D GIT=${GIT_EXECUTABLE}
        -D COMPILER=${CMAKE_CXX_COMPILER} -D CLANG=${IMA2UI_TEST_CLANG} -D GENERATOR=${CMAKE_GENERATOR}
        -D OLDEST_IMGUI=${IMA2UI_TEST_OLDEST_IMGUI} -D READELF=${CMAKE_READELF} -D IMGUI=${imgui_DIR}/../../..
        -D OTHER_IMGUI=${IMA2UI_TEST_OTHER_IMGUI} -D NM=${CMAKE_NM} -P ${CMAKE_CURRENT_SOURCE_DIR}/try.cmake)
    set_tests_properties("package: ${name}" PROPERTIES TIMEOUT 1200 SKIP_REGULAR_EXPRESSION "Skipped: ")
    # These two use every core. The others start first, and run beside the rest of the tests.
    if(way MATCHES "fetched|subdirectory")
        set_tests_properties("package: ${name}" PROPERTIES RUN_SERIAL ON)
    else()
        set_tests_properties("package: ${name}" PROPERTIES COST 100)
    endif()
endfunction()

ima2ui_package_test("a host links the installed package" installed)
ima2ui_package_test("a host fetches it, and builds shared libraries with Clang, libc++, ImGui 1.92.0 and no PCRE2" fetched)
ima2ui_package_test("a host adds the folder, and builds it as unity files without exceptions, also with IMGUI_DISABLE" subdirectory)
ima2ui_package_test("one compiler command builds the minimal sample from the amalgamated files" amalgamated)
ima2ui_package_test("a host that adds the folder builds only the parts that it uses" parts)
if(TARGET ima2ui_c)
    ima2ui_package_test("a host with ImGui 1.90.9 draws its own window and a view of the installed C library" two_imguis)
endif()
if(TARGET ima2ui_app)
    ima2ui_package_test("the unpacked archive renders a sample with its own libraries and fonts" archive)
endif()

set(name "package: no program of the build looks for libraries in the current folder")
add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -D READELF=${CMAKE_READELF} -D FOLDER=${ima2ui_BINARY_DIR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/search_paths.cmake)
set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: ")

# Never built: it gives the linter the consumer's flags.
add_library(ima2ui_consumer_sources OBJECT EXCLUDE_FROM_ALL consumer/disabled.cpp consumer/main.cpp consumer/module.cpp
    two_imguis/main.cpp)
target_include_directories(ima2ui_consumer_sources PRIVATE ${ima2ui_SOURCE_DIR}/src/c/include)
target_link_libraries(ima2ui_consumer_sources PRIVATE ima2ui::diagrams ima2ui::headless ima2ui::inspector ima2ui::openui ima2ui::lang)
set_target_properties(ima2ui_consumer_sources PROPERTIES UNITY_BUILD OFF)
