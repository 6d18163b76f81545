ima2ui_library(agent
    answer.cpp
    catalog_config.cpp
    catalog_reference.cpp
    checker.cpp
    express/decompiler.cpp
    express/printer.cpp
    negotiation.cpp
    openui/prompt.cpp
    processor.cpp
    prompt.cpp
    skill.cpp
    streamed_answer.cpp
    undo_messages.cpp
)
target_link_libraries(ima2ui_agent PUBLIC ima2ui::protocol PRIVATE ima2ui::lang)
ima2ui_use(ima2ui_agent protocol)

if(IMA2UI_BUILD_RENDERER)
    add_subdirectory(chat)
endif()
