# Installs every library that ima2ui_library() made, with a CMake package, and the program with its fonts and samples.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ima2ui)
file(GLOB finders ${ima2ui_SOURCE_DIR}/third_party/*.cmake)

# What the package must load before a library can be linked: others of ours, and the files in third_party/ that
# name its dependencies.
function(ima2ui_describe_needs name result)
    get_target_property(links ima2ui_${name} INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
    list(FILTER links INCLUDE REGEX "^[^$]+::")
    list(REMOVE_ITEM links Threads::Threads)
    foreach(link ${links})
        if(link MATCHES "^ima2ui::(.*)")
            string(REGEX REPLACE "^ima2ui$" basic library ${CMAKE_MATCH_1})
            list(APPEND libraries ${library})
            continue()
        endif()
        string(REPLACE PkgConfig:: "" word ${link})
        foreach(finder ${finders})
            file(STRINGS ${finder} mentions REGEX ${word})
            if(mentions)
                cmake_path(GET finder STEM dependency)
                list(APPEND dependencies ${dependency})
            endif()
        endforeach()
    endforeach()
    set(${result} "set(ima2ui_${name}_LIBRARIES ${libraries})\nset(ima2ui_${name}_FINDERS ${dependencies})\n" PARENT_SCOPE)
endfunction()

# CMake leaves room for the installed search path by padding that of the build with empty entries, each of which means
# the current folder. So the build has the installed one from the start, and its folders are laid out to fit.
function(ima2ui_find_libraries_in target folder)
    if(APPLE)
        string(REPLACE $ORIGIN @loader_path folder ${folder})
    endif()
    set_target_properties(${target} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${ima2ui_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}
        BUILD_WITH_INSTALL_RPATH ON
        INSTALL_RPATH ${folder}
        INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

get_property(names GLOBAL PROPERTY IMA2UI_LIBRARIES)
set(IMA2UI_NEEDS "")
foreach(name ${names})
    ima2ui_describe_needs(${name} needs)
    string(APPEND IMA2UI_NEEDS "${needs}")
    ima2ui_find_libraries_in(ima2ui_${name} $ORIGIN)
    install(TARGETS ima2ui_${name} EXPORT ima2ui INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    get_target_property(folder ima2ui_${name} SOURCE_DIR)
    install(DIRECTORY ${folder}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} OPTIONAL)
endforeach()
if(TARGET ima2ui_renderer)
    install(DIRECTORY ${ima2ui_SOURCE_DIR}/renderer/imgui/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()

if(TARGET ima2ui_c)
    ima2ui_find_libraries_in(ima2ui_c $ORIGIN)
    install(TARGETS ima2ui_c EXPORT ima2ui INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(FILES ${ima2ui_SOURCE_DIR}/src/c/include/ima2ui.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(FILES $<TARGET_PROPERTY:ima2ui_c,IMA2UI_PRIVATE_IMGUI> DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/package-config.cmake.in ima2ui-config.cmake @ONLY)
write_basic_package_version_file(ima2ui-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT ima2ui NAMESPACE ima2ui:: FILE ima2ui-targets.cmake DESTINATION ${package_dir})
install(FILES ${ima2ui_BINARY_DIR}/ima2ui-config.cmake ${ima2ui_BINARY_DIR}/ima2ui-config-version.cmake
    DESTINATION ${package_dir})
install(FILES ${finders} DESTINATION ${package_dir}/third_party)
install(FILES ${ima2ui_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(TARGET ima2ui_app)
    ima2ui_find_libraries_in(ima2ui_app $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
    install(TARGETS ima2ui_app RUNTIME DESTINATION bin)
endif()
# The program and the C library look for it beside the folder that they are in.
if(TARGET ima2ui_app OR TARGET ima2ui_c)
    install(DIRECTORY ${ima2ui_BINARY_DIR}/share/ima2ui DESTINATION share)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    if(TARGET ima2ui_app)
        include(InstallRequiredSystemLibraries)
        set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
        file(TO_CMAKE_PATH "$ENV{CMAKE_PREFIX_PATH}" prefixes)
        set(CPACK_IMA2UI_PREFIXES ${CMAKE_PREFIX_PATH} ${prefixes})
        set(CPACK_IMA2UI_PROGRAM ${ima2ui_BINARY_DIR}/bin/ima2ui${CMAKE_EXECUTABLE_SUFFIX})
        set(CPACK_IMA2UI_HAS_MEDIA ${IMA2UI_BUILD_MEDIA})
        set(CPACK_IMA2UI_LIBDIR ${CMAKE_INSTALL_LIBDIR})
        set(CPACK_IMA2UI_DOCDIR ${CMAKE_INSTALL_DOCDIR})
    endif()
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
