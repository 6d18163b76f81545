# Precompiles the headers that nearly every source includes: once for the tests, and once for all else. A preset brings
# it in as CMAKE_PROJECT_INCLUDE, so a host's build never sees it.

function(ima2ui_add_precompiled holder)
    file(CONFIGURE OUTPUT ${ima2ui_BINARY_DIR}/${holder}.cpp CONTENT "")
    add_library(${holder} OBJECT EXCLUDE_FROM_ALL ${ima2ui_BINARY_DIR}/${holder}.cpp)
    set_target_properties(${holder} PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    target_compile_options(${holder} PRIVATE -fPIC)
    target_include_directories(${holder} PRIVATE ${ima2ui_SOURCE_DIR}/protocol/include)
    target_precompile_headers(${holder} PRIVATE
        <algorithm> <charconv> <chrono> <cmath> <deque> <map> <set> <unordered_map> <unordered_set> <ima2ui/client.hpp> ${ARGN})
endfunction()

function(ima2ui_use_precompiled target)
    set(holder ima2ui_precompiled)
    if(NOT TARGET ${holder})
        ima2ui_add_precompiled(${holder})
    endif()
    if(WITH_CATCH2 IN_LIST ARGN)
        set(holder ima2ui_precompiled_for_tests)
        if(NOT TARGET ${holder})
            ima2ui_add_precompiled(${holder} <filesystem> <random> <thread> <catch2/catch_test_macros.hpp>)
            target_compile_options(${holder} PRIVATE -O0)
            target_link_libraries(${holder} PRIVATE Catch2::Catch2)
        endif()
    endif()
    # Programs and libraries can share it only if they agree on this.
    target_compile_options(${target} PRIVATE -fPIC)
    target_precompile_headers(${target} REUSE_FROM ${holder})
endfunction()
