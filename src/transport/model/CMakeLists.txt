include(${ima2ui_SOURCE_DIR}/third_party/curl.cmake)

ima2ui_library(model_transport completion.cpp history.cpp model.cpp tools.cpp)
target_link_libraries(ima2ui_model_transport PUBLIC ima2ui::agent ima2ui::transport PRIVATE CURL::libcurl)
ima2ui_use(ima2ui_model_transport curl)
