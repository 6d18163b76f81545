target_sources(ima2ui_renderer PRIVATE overlay.cpp passive_layer.cpp)
