ima2ui_test(locale locale_test.cpp)
target_link_libraries(ima2ui_locale_tests PRIVATE ima2ui::locale)
