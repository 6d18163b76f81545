ima2ui_library(basic_definition date_format.cpp definition.cpp functions.cpp number_format.cpp)
target_link_libraries(ima2ui_basic_definition PUBLIC ima2ui::protocol)

if(IMA2UI_BUILD_RENDERER)
    ima2ui_library(basic
        catalog.cpp
        widgets/button.cpp
        widgets/calendar.cpp
        widgets/check_box.cpp
        widgets/choice_picker.cpp
        widgets/containers.cpp
        widgets/date_time_input.cpp
        widgets/input.cpp
        widgets/modal.cpp
        widgets/paint.cpp
        widgets/linked_text.cpp
        widgets/slider.cpp
        widgets/tab_strip.cpp
        widgets/tabs.cpp
        widgets/text.cpp
        widgets/text_field.cpp
        widgets/typed_number.cpp
    )
    target_link_libraries(ima2ui_basic PUBLIC ima2ui::basic_definition ima2ui::renderer)
    add_subdirectory(media)
    add_library(ima2ui::ima2ui ALIAS ima2ui_basic)
endif()
