ima2ui_library(basic_definition date_format.cpp definition.cpp functions.cpp)
target_link_libraries(ima2ui_basic_definition PUBLIC ima2ui::protocol)
ima2ui_use(ima2ui_basic_definition base)

if(IMA2UI_BUILD_RENDERER)
    ima2ui_library(basic
        catalog.cpp
        widgets/button.cpp
        widgets/check_box.cpp
        widgets/choice_picker.cpp
        widgets/containers.cpp
        widgets/date_time_input.cpp
        widgets/icon.cpp
        widgets/image.cpp
        widgets/modal.cpp
        widgets/playback_bar.cpp
        widgets/player.cpp
        widgets/slider.cpp
        widgets/tabs.cpp
        widgets/text.cpp
    )
    target_link_libraries(ima2ui_basic PUBLIC ima2ui::basic_definition ima2ui::renderer PRIVATE ima2ui::views)
    ima2ui_draws(ima2ui_basic catalog.cpp)
    ima2ui_use(ima2ui_basic views)
    add_library(ima2ui::ima2ui ALIAS ima2ui_basic)
endif()
