find_package(Threads REQUIRED)

ima2ui_library(chat_panel approval_card.cpp chat_button.cpp chat_panel.cpp fed_chat.cpp transcript_view.cpp)
target_link_libraries(ima2ui_chat_panel PUBLIC ima2ui::agent ima2ui::renderer PRIVATE Threads::Threads)
ima2ui_draws(ima2ui_chat_panel)
ima2ui_use(ima2ui_chat_panel imgui protocol)
