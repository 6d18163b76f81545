include(${ima2ui_SOURCE_DIR}/third_party/nlohmann_json.cmake)
add_executable(ima2ui_bench
    agent_bench.cpp
    bench.cpp
    chat_bench.cpp
    diagram_bench.cpp
    embedding_bench.cpp
    flood_bench.cpp
    frame_bench.cpp
    inspector_bench.cpp
    lang_bench.cpp
    media_bench.cpp
    overlay_bench.cpp
    panel.cpp
    script.cpp
    soak_bench.cpp
    text_bench.cpp
    ../safety/soak.cpp
)
ima2ui_configure(ima2ui_bench)
target_compile_definitions(ima2ui_bench PRIVATE
    IMA2UI_SOURCE_DIR="${ima2ui_SOURCE_DIR}" IMA2UI_BINARY_DIR="${ima2ui_BINARY_DIR}" IMA2UI_STRIP="${CMAKE_STRIP}")
target_link_libraries(ima2ui_bench PRIVATE ima2ui::chat_panel ima2ui::media ima2ui_app_support nlohmann_json::nlohmann_json)
if(TARGET ima2ui_app)
    target_sources(ima2ui_bench PRIVATE workloads_bench.cpp)
    add_dependencies(ima2ui_bench ima2ui_app)
endif()
if(TARGET ima2ui_minimal)
    add_dependencies(ima2ui_bench ima2ui_minimal)
endif()
if(TARGET ima2ui_c)
    target_sources(ima2ui_bench PRIVATE c_bench.cpp)
    target_link_libraries(ima2ui_bench PRIVATE ima2ui::c)
endif()
