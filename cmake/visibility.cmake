# Which internal headers a target may include: those of its own folder, and those that another has shared with it.
# They are included by their path from the top of the project, but the top is on no library's include path. Each target
# gets a folder in the build instead, with a one-line header for each that it may see.

# Fills `folder` with the headers that match the patterns, which are relative to the current source folder.
function(ima2ui_forward_headers folder)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${ima2ui_SOURCE_DIR} ${ARGN})
    list(FILTER headers EXCLUDE REGEX "/include/")
    file(GLOB_RECURSE stale RELATIVE ${folder} ${folder}/*)
    foreach(header ${headers})
        file(CONFIGURE OUTPUT ${folder}/${header} CONTENT "#include \"@ima2ui_SOURCE_DIR@/@header@\"\n" @ONLY)
        list(REMOVE_ITEM stale ${header})
    endforeach()
    foreach(header ${stale})
        file(REMOVE ${folder}/${header})
    endforeach()
endfunction()

# Tests may look inside what they test.
function(ima2ui_see_own_folder target)
    file(RELATIVE_PATH own ${ima2ui_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    if(own MATCHES "^tests")
        target_include_directories(${target} PRIVATE ${ima2ui_SOURCE_DIR})
    else()
        ima2ui_forward_headers(${CMAKE_CURRENT_BINARY_DIR}/own_headers *.hpp)
        target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/own_headers)
    endif()
endfunction()

# ima2ui_share(name HEADERS patterns… [NEEDS names…]) makes an internal target of headers that are shared but not public.
function(ima2ui_share name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;NEEDS")
    ima2ui_forward_headers(${CMAKE_CURRENT_BINARY_DIR}/${name}_headers ${arg_HEADERS})
    add_library(ima2ui_shared_${name} INTERFACE)
    target_include_directories(ima2ui_shared_${name} INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/${name}_headers)
    list(TRANSFORM arg_NEEDS PREPEND ima2ui_shared_)
    target_link_libraries(ima2ui_shared_${name} INTERFACE ${arg_NEEDS})
endfunction()

# ima2ui_use(target names…) lets a target include those. It must link their libraries too.
function(ima2ui_use target)
    foreach(name ${ARGN})
        target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:ima2ui_shared_${name},INTERFACE_INCLUDE_DIRECTORIES>)
    endforeach()
endfunction()
