# Writes the core, the Basic and tools catalogs and the inspector as one header and a few sources:
#   cmake -D OUTPUT=folder -P cmake/amalgamate.cmake
cmake_minimum_required(VERSION 3.21)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
set(parts protocol renderer basic tools diagrams inspector)
set(protocol_folders protocol)
set(renderer_folders renderer)
set(basic_folders catalog/views catalog/basic)
set(tools_folders catalog/views/data catalog/tools)
set(diagrams_folders catalog/tools/diagrams)
set(inspector_folders src/inspector)

file(READ ${root}/LICENSE licence)
string(CONCAT banner "/*\nGenerated from ImA2UI by cmake/amalgamate.cmake. Change the sources there, and not this file.\n\n" "${licence}*/\n")

# The sources that work without ImGui. They come first, and the rest is left out where it has IMGUI_DISABLE.
set(needs_no_imgui "^protocol/|/record/|/(definition|diagram_definition|functions|date_format|disabled|catalog)\\.cpp$")

file(GLOB_RECURSE public RELATIVE ${root} ${root}/protocol/*.hpp ${root}/renderer/*.hpp ${root}/catalog/basic/*.hpp
    ${root}/catalog/tools/*.hpp ${root}/src/inspector/*.hpp)
list(FILTER public INCLUDE REGEX "/include/ima2ui/")
foreach(header ${public})
    cmake_path(GET header FILENAME name)
    set(path_of_${name} ${header})
endforeach()

# Sets `result` to the text of a file, with each header of ours in the place of its first #include. `seen` lists those
# that have had their turn.
function(expand file result)
    set(text "")
    get_property(seen GLOBAL PROPERTY seen)
    if(NOT file IN_LIST seen)
        set_property(GLOBAL APPEND PROPERTY seen ${file})
        file(READ ${root}/${file} text)
        string(REPLACE "#pragma once\n" "" text "${text}")
        string(REGEX MATCHALL "#include (<ima2ui/[^>]*>|\"[^\"]*\")\n" lines "${text}")
        foreach(line ${lines})
            string(REGEX MATCH "\"(.*)\"|<ima2ui/(.*)>" ignored "${line}")
            expand("${CMAKE_MATCH_1}${path_of_${CMAKE_MATCH_2}}" included)
            string(REPLACE "${line}" "${included}" text "${text}")
        endforeach()
        set(text "// ${file}\n${text}\n")
    endif()
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(append_files result)
    foreach(file ${ARGN})
        expand(${file} text)
        string(APPEND ${result} "${text}")
    endforeach()
    set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

set(header "${banner}#pragma once\n\n")
append_files(header ${public})
file(WRITE ${OUTPUT}/ima2ui/ima2ui.hpp "${header}")

# An engine may put <windows.h> before each of its sources.
foreach(macro min max near far small interface)
    string(APPEND hide_macros "#pragma push_macro(\"${macro}\")\n#undef ${macro}\n")
    string(APPEND restore_macros "#pragma pop_macro(\"${macro}\")\n")
endforeach()

foreach(part ${parts})
    list(TRANSFORM ${part}_folders REPLACE "(.+)" "${root}/\\1/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE drawing RELATIVE ${root} ${patterns})
    if(part STREQUAL "basic")
        list(FILTER drawing EXCLUDE REGEX "/data/")
    elseif(part STREQUAL "tools")
        list(FILTER drawing EXCLUDE REGEX "/diagrams/")
    endif()
    set(plain ${drawing})
    list(FILTER plain INCLUDE REGEX ${needs_no_imgui})
    list(FILTER drawing EXCLUDE REGEX ${needs_no_imgui})

    set_property(GLOBAL PROPERTY seen ${public})
    set(source "${banner}#include \"ima2ui.hpp\"\n\n${hide_macros}\n")
    append_files(source ${plain})
    string(APPEND source "#ifndef IMGUI_DISABLE\n")
    append_files(source ${drawing})
    file(WRITE ${OUTPUT}/ima2ui/ima2ui_${part}.cpp "${source}#endif\n\n${restore_macros}")
endforeach()
