ima2ui_library(attach attach.cpp masked_feed.cpp socket.cpp)
# <winsock2.h> has macros for common names.
set_source_files_properties(socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(ima2ui_attach PUBLIC ima2ui::recorder)
if(WIN32)
    target_link_libraries(ima2ui_attach PRIVATE ws2_32)
endif()
ima2ui_use(ima2ui_attach recorder)
ima2ui_share(attach HEADERS socket.hpp)
