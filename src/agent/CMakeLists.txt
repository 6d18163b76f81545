ima2ui_library(agent
    answer.cpp
    basic_notes.cpp
    catalog_config.cpp
    catalog_reference.cpp
    checker.cpp
    examples.cpp
    express/decompiler.cpp
    express/printer.cpp
    grammar/catalog_rules.cpp
    grammar/gbnf.cpp
    grammar/notation.cpp
    grammar/numbers.cpp
    grammar/reply_grammar.cpp
    grammar/strings.cpp
    negotiation.cpp
    processor.cpp
    prompt.cpp
    reply_schema.cpp
    skill.cpp
    streamed_answer.cpp
    undo_messages.cpp
    vocabulary.cpp
)
target_link_libraries(ima2ui_agent PUBLIC ima2ui::protocol PRIVATE ima2ui::basic_definition ima2ui::lang)
ima2ui_use(ima2ui_agent protocol)

if(IMA2UI_BUILD_RENDERER)
    add_subdirectory(chat)
endif()
