ima2ui_library(basic_definition date_format.cpp definition.cpp functions.cpp number_format.cpp)
target_link_libraries(ima2ui_basic_definition PUBLIC ima2ui::protocol)
