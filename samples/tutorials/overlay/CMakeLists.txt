cmake_minimum_required(VERSION 3.21)
project(game CXX)

find_package(ima2ui REQUIRED COMPONENTS media skin_file tools)
find_package(glad REQUIRED)
find_package(glfw3 REQUIRED)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE ima2ui::media ima2ui::skin_file ima2ui::tools glad::glad glfw)
