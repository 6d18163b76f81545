# Catch2 3 is a compiled library, and no package of it links with MinGW. Catch2 2 is one header, and has nearly the same
# macros. Each header of version 3 that the tests include becomes adapter.hpp.
foreach(header catch_approx catch_test_macros catch_tostring generators/catch_generators matchers/catch_matchers_string)
    file(CONFIGURE OUTPUT catch2/${header}.hpp CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/adapter.hpp\"\n")
endforeach()
configure_file(${IMA2UI_TEST_CATCH2_HEADER} catch2/catch.hpp COPYONLY)
file(CONFIGURE OUTPUT main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")

add_library(ima2ui_catch2 STATIC ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
add_library(Catch2::Catch2WithMain ALIAS ima2ui_catch2)
target_compile_features(ima2ui_catch2 PUBLIC cxx_std_20)
target_include_directories(ima2ui_catch2 SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
# Its macros use __COUNTER__, which Clang takes for a feature of a future C.
target_compile_options(ima2ui_catch2 PUBLIC $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
