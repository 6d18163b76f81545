foreach(dependency fontconfig freetype fribidi harfbuzz)
    include(${ima2ui_SOURCE_DIR}/third_party/${dependency}.cmake)
endforeach()

ima2ui_library(shaper font_list.cpp glyph_atlas.cpp rasterize.cpp system_shaper.cpp word_finder.cpp)
target_link_libraries(ima2ui_shaper
    PUBLIC ima2ui::renderer
    PRIVATE PkgConfig::ima2ui_fontconfig Freetype::Freetype PkgConfig::ima2ui_fribidi harfbuzz::harfbuzz)
ima2ui_draws(ima2ui_shaper)
ima2ui_use(ima2ui_shaper base text)

# ICU is large, so only a build that has it for locales uses its dictionaries.
if(TARGET ima2ui_locale)
    include(${ima2ui_SOURCE_DIR}/third_party/icu.cmake)
    target_link_libraries(ima2ui_shaper PRIVATE ICU::uc)
    target_compile_definitions(ima2ui_shaper PRIVATE IMA2UI_HAS_ICU)
endif()
