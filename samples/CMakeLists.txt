# Each sample's story is a library without OpenGL, which the tests drive too.
add_library(ima2ui_sample_stories STATIC
    common/geometry.cpp
    editor/assistant.cpp
    editor/audit_agent.cpp
    editor/chat_agent.cpp
    editor/editor.cpp
    editor/level.cpp
    overlay/coach_agent.cpp
    overlay/game.cpp
    overlay/playtest.cpp
)
ima2ui_configure(ima2ui_sample_stories)
target_link_libraries(ima2ui_sample_stories PUBLIC ima2ui::chat_panel ima2ui::model_transport ima2ui::skin_file ima2ui::tools)

if(NOT IMA2UI_BUILD_SAMPLES)
    return()
endif()

foreach(dependency glad glfw)
    include(${ima2ui_SOURCE_DIR}/third_party/${dependency}.cmake)
endforeach()

# It borrows the program's fonts and style, where a real host has its own.
add_library(ima2ui_sample_engine STATIC common/engine.cpp)
ima2ui_configure(ima2ui_sample_engine)
target_link_libraries(ima2ui_sample_engine PUBLIC ima2ui_sample_stories ima2ui_standalone glad::glad glfw)
ima2ui_use(ima2ui_sample_engine standalone)

foreach(sample editor minimal)
    add_executable(ima2ui_${sample} ${sample}/main.cpp)
    ima2ui_configure(ima2ui_${sample})
endforeach()
target_link_libraries(ima2ui_editor PRIVATE ima2ui_sample_engine)
target_link_libraries(ima2ui_minimal PRIVATE ima2ui::ima2ui glad::glad glfw)
target_link_options(ima2ui_minimal PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>)

# Never built here: it gives the linter their flags. The tests build them as the tutorials say.
if(IMA2UI_BUILD_MEDIA)
    add_library(ima2ui_tutorials OBJECT EXCLUDE_FROM_ALL tutorials/assistant/main.cpp tutorials/overlay/main.cpp)
    ima2ui_configure(ima2ui_tutorials)
    target_include_directories(ima2ui_tutorials PRIVATE tutorials)
    target_link_libraries(ima2ui_tutorials PRIVATE ima2ui::media ima2ui_sample_engine)
    set_target_properties(ima2ui_tutorials PROPERTIES UNITY_BUILD OFF)
endif()

if(TARGET ima2ui_c)
    add_subdirectory(sdl)
endif()

# Its skins are made of pictures.
if(IMA2UI_BUILD_MEDIA)
    add_executable(ima2ui_overlay overlay/main.cpp)
    ima2ui_configure(ima2ui_overlay)
    target_compile_definitions(ima2ui_overlay PRIVATE IMA2UI_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(ima2ui_overlay PRIVATE ima2ui::attach ima2ui::media ima2ui_sample_engine)
endif()
