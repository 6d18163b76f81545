cmake_minimum_required(VERSION 3.21)
project(ima2ui VERSION 0.1.0 DESCRIPTION "A2UI, drawn with Dear ImGui" LANGUAGES CXX)

option(IMA2UI_BUILD_RENDERER "Build what needs Dear ImGui" ON)
option(IMA2UI_BUILD_APP "Build the ima2ui program" ${PROJECT_IS_TOP_LEVEL})
option(IMA2UI_BUILD_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(IMA2UI_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)

include(cmake/targets.cmake)

add_subdirectory(protocol)
if(IMA2UI_BUILD_RENDERER)
    add_subdirectory(renderer)
endif()
add_subdirectory(catalog/basic)
if(IMA2UI_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
