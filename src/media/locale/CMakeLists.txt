include(${ima2ui_SOURCE_DIR}/third_party/icu.cmake)

ima2ui_library(locale locale.cpp)
target_link_libraries(ima2ui_locale PUBLIC ima2ui::protocol PRIVATE ICU::i18n ICU::uc)
ima2ui_use(ima2ui_locale base)
