find_package(SDL3 CONFIG QUIET)
if(NOT SDL3_FOUND)
    message(STATUS "SDL3 was not found, so the sample ima2ui_sdl is left out")
    return()
endif()

add_executable(ima2ui_sdl agent.c camera.c main.c painter.c sdl_view.c world.c)
target_link_libraries(ima2ui_sdl PRIVATE ima2ui::c SDL3::SDL3 $<$<BOOL:${UNIX}>:m>)
set_target_properties(ima2ui_sdl PROPERTIES
    C_STANDARD 99
    C_STANDARD_REQUIRED ON
    C_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY ${ima2ui_BINARY_DIR}/bin
    UNITY_BUILD OFF
)
if(NOT MSVC)
    target_compile_options(ima2ui_sdl PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
    if(IMA2UI_WARNINGS_AS_ERRORS)
        target_compile_options(ima2ui_sdl PRIVATE -Werror)
    endif()
endif()
