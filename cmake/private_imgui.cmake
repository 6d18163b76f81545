# Runs after LIBRARY is linked. Of a shared IMGUI it makes a COPY that only that library can see.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/private_names.cmake)

if(NOT IMGUI)
    symbols_of(${LIBRARY} undefined imports)
    if(imports MATCHES "_ZN5ImGui")
        message(FATAL_ERROR "The C library would share its ImGui. Set IMA2UI_IMGUI_TARGET to the shared library's own target.")
    endif()
    return()
endif()

copy_writable(${IMGUI} ${COPY})
execute_process(COMMAND ${PATCHELF} --print-soname ${COPY}
    OUTPUT_VARIABLE public_name OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET COPY FILENAME private_name)
patch_elf(${COPY} --set-soname ${private_name})
patch_elf(${LIBRARY} --replace-needed ${public_name} ${private_name})
symbols_of(${COPY} defined symbols)
rename_symbols("ima2ui.\\1" FILES ${COPY} ${LIBRARY} SYMBOLS ${symbols})

# A package has the backends too. We never call them, so they should not bring GLFW, SDL, OpenGL and Vulkan into the
# host. The loader still wants a function for each of their imports, and any will do.
needed_by(${COPY} libraries)
list(FILTER libraries INCLUDE REGEX "^lib(glfw|GL|OpenGL|SDL|vulkan)")
foreach(library ${libraries})
    patch_elf(${COPY} --remove-needed ${library})
endforeach()
symbols_of(${COPY} undefined imports)
list(FILTER imports INCLUDE REGEX "^(glfw|gl[A-Z]|SDL_|vk[A-Z])")
if(imports)
    foreach(symbol ${imports})
        list(APPEND unversioned --clear-symbol-version ${symbol})
    endforeach()
    patch_elf(${COPY} ${unversioned})
    rename_symbols(abort FILES ${COPY} SYMBOLS ${imports})
endif()
