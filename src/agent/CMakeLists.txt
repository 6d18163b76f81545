ima2ui_library(agent
    catalog_config.cpp
    catalog_reference.cpp
    changes.cpp
    characters.cpp
    checker.cpp
    express/block.cpp
    express/compiler.cpp
    express/decompiler.cpp
    express/printer.cpp
    express/signature.cpp
    express/splitter.cpp
    express/surface_writer.cpp
    express/syntax.cpp
    json/block.cpp
    json/parser.cpp
    negotiation.cpp
    processor.cpp
    prompt.cpp
    prose.cpp
    response_reader.cpp
    streamed_answer.cpp
)
target_link_libraries(ima2ui_agent PUBLIC ima2ui::protocol)

if(IMA2UI_BUILD_RENDERER)
    add_subdirectory(chat)
endif()
