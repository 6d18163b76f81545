# A host that turns on OPTIONS and links LINKS. It is only configured.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES CXX)

separate_arguments(OPTIONS)
separate_arguments(LINKS)
foreach(part ${OPTIONS})
    set(IMA2UI_BUILD_${part} ON)
endforeach()
add_subdirectory(${FROM} ima2ui)
list(TRANSFORM LINKS PREPEND ima2ui::)
add_executable(host ../consumer/main.cpp)
target_link_libraries(host PRIVATE ima2ui::ima2ui ${LINKS})
