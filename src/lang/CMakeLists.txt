ima2ui_library(lang
    actions.cpp
    arguments.cpp
    arithmetic.cpp
    binder.cpp
    builtins.cpp
    card_sources.cpp
    components.cpp
    fields.cpp
    interpreter.cpp
    language.cpp
    lexer.cpp
    literals.cpp
    operators.cpp
    origins.cpp
    parser.cpp
    patch.cpp
    problems.cpp
    program.cpp
    root.cpp
    statement_block.cpp
    states.cpp
    stored_values.cpp
    text_children.cpp
    tool_calls.cpp
)
target_link_libraries(ima2ui_lang PUBLIC ima2ui::protocol)
ima2ui_use(ima2ui_lang protocol)
