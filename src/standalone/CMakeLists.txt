# What the program and the C library need because no host gives it: fonts, themes, catalogs and pictures.
include(${ima2ui_SOURCE_DIR}/third_party/libpng.cmake)

add_library(ima2ui_standalone STATIC catalogs.cpp fonts.cpp look.cpp picture.cpp playthrough.cpp)
ima2ui_configure(ima2ui_standalone)
set_target_properties(ima2ui_standalone PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(WIN32)
    target_sources(ima2ui_standalone PRIVATE resources_windows.cpp)
    set_source_files_properties(resources_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(ima2ui_standalone PRIVATE resources_posix.cpp)
endif()
target_link_libraries(ima2ui_standalone
    PUBLIC ima2ui::diagrams ima2ui::headless ima2ui::ima2ui ima2ui::inspector ima2ui::lang ima2ui::locale ima2ui::openui
        ima2ui::skin_file ima2ui::tools
    PRIVATE PNG::PNG ${CMAKE_DL_LIBS})
ima2ui_use(ima2ui_standalone headless imgui inspector text)
ima2ui_share(standalone NEEDS headless inspector HEADERS *.hpp)

# It does without these two if they are turned off, and says so when a stream needs one.
function(ima2ui_link_or_leave_out name is_built folder)
    if(is_built)
        target_link_libraries(ima2ui_standalone PUBLIC ima2ui::${name})
    else()
        target_sources(ima2ui_standalone PRIVATE left_out/${name}.cpp)
        target_include_directories(ima2ui_standalone PUBLIC ${ima2ui_SOURCE_DIR}/${folder}/include)
    endif()
endfunction()
ima2ui_link_or_leave_out(media "${IMA2UI_BUILD_MEDIA}" src/media)
ima2ui_link_or_leave_out(shaper "${IMA2UI_BUILD_SHAPER}" src/media/text)

set(resources ${ima2ui_BINARY_DIR}/share/ima2ui)
foreach(font Inter-Regular Inter-SemiBold Inter-Italic Inter-SemiBoldItalic SourceCodePro-Regular NotoColorEmoji)
    find_file(IMA2UI_FONT_${font} ${font}.ttf PATH_SUFFIXES fonts share/fonts)
    if(IMA2UI_FONT_${font})
        configure_file(${IMA2UI_FONT_${font}} ${resources}/fonts/${font}.ttf COPYONLY)
    elseif(NOT font STREQUAL "NotoColorEmoji")
        message(STATUS "ima2ui: no ${font}.ttf, so the system's fonts are used")
        set_source_files_properties(fonts.cpp PROPERTIES COMPILE_DEFINITIONS IMA2UI_USES_SYSTEM_FONTS)
    endif()
endforeach()

file(GLOB_RECURSE skins CONFIGURE_DEPENDS RELATIVE ${ima2ui_SOURCE_DIR}/samples ${ima2ui_SOURCE_DIR}/samples/skins/*.*)
foreach(file ${skins})
    configure_file(${ima2ui_SOURCE_DIR}/samples/${file} ${resources}/${file} COPYONLY)
endforeach()
