cmake_minimum_required(VERSION 3.21)
project(editor CXX)

find_package(ima2ui REQUIRED COMPONENTS basic chat_panel model_transport)
find_package(glad REQUIRED)
find_package(glfw3 REQUIRED)

add_executable(editor main.cpp)
target_link_libraries(editor PRIVATE ima2ui::ima2ui ima2ui::chat_panel ima2ui::model_transport glad::glad glfw)
