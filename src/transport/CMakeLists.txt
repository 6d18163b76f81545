include(${ima2ui_SOURCE_DIR}/third_party/curl.cmake)
include(${ima2ui_SOURCE_DIR}/third_party/reproc.cmake)
find_package(Threads REQUIRED)

ima2ui_library(transport
    a2a.cpp
    ag_ui/ag_ui.cpp
    ag_ui/history.cpp
    ag_ui/render_tool.cpp
    channel.cpp
    child_process.cpp
    connection.cpp
    curl_request.cpp
    endpoint_transport.cpp
    http.cpp
    json_rpc.cpp
    mcp/client.cpp
    mcp/over_http.cpp
    mcp/over_stdio.cpp
    mcp/session.cpp
    websocket.cpp
)
if(WIN32)
    target_sources(ima2ui_transport PRIVATE system_child_windows.cpp)
    set_source_files_properties(system_child_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(ima2ui_transport PRIVATE system_child_posix.cpp)
endif()
set_source_files_properties(mcp/session.cpp PROPERTIES COMPILE_DEFINITIONS IMA2UI_VERSION="${ima2ui_VERSION}")
target_link_libraries(ima2ui_transport PUBLIC ima2ui::protocol PRIVATE CURL::libcurl reproc::reproc Threads::Threads)
ima2ui_use(ima2ui_transport protocol)
ima2ui_share(url NEEDS base HEADERS curl/url.hpp endpoint_transport.hpp origin.hpp)
ima2ui_share(curl NEEDS protocol url HEADERS brief_link.hpp curl_request.hpp)
