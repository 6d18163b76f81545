ima2ui_library(lang
    actions.cpp
    binder.cpp
    builtins.cpp
    components.cpp
    fields.cpp
    interpreter.cpp
    language.cpp
    lexer.cpp
    literals.cpp
    operators.cpp
    parser.cpp
    patch.cpp
    problems.cpp
    program.cpp
    tool_calls.cpp
)
target_link_libraries(ima2ui_lang PUBLIC ima2ui::protocol)
