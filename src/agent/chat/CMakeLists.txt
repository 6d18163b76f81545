find_package(Threads REQUIRED)

ima2ui_library(chat_panel chat_panel.cpp transcript.cpp)
target_link_libraries(ima2ui_chat_panel PUBLIC ima2ui::agent ima2ui::renderer PRIVATE Threads::Threads)
ima2ui_draws(ima2ui_chat_panel)
ima2ui_use(ima2ui_chat_panel imgui protocol)
