cmake_minimum_required(VERSION 3.21)
project(two_imguis LANGUAGES CXX)

find_package(ima2ui REQUIRED COMPONENTS c)

# This package of ImGui uses OpenGL and does not link it.
add_library(hosts_imgui INTERFACE)
target_include_directories(hosts_imgui INTERFACE ${HOSTS_IMGUI}/include)
target_link_libraries(hosts_imgui INTERFACE ${HOSTS_IMGUI}/lib/libimgui.so)
foreach(library libGL.so libglfw.so libSDL2.so libvulkan.so.1)
    target_link_libraries(hosts_imgui INTERFACE ${BACKENDS}/lib/${library})
endforeach()
add_link_options(LINKER:--no-as-needed)

# The loader takes each symbol from the first library that has it, so either may come first.
add_executable(imgui_first main.cpp)
target_link_libraries(imgui_first PRIVATE ${HOSTS_IMGUI}/lib/libimgui.so hosts_imgui ima2ui::c)
add_executable(view_first main.cpp)
target_link_libraries(view_first PRIVATE ima2ui::c ${CMAKE_PREFIX_PATH}/lib/libima2ui_imgui.so hosts_imgui)
