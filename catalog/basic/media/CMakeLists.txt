target_sources(ima2ui_basic PRIVATE icon.cpp image.cpp media_widgets.cpp paint.cpp picture_view.cpp player.cpp playback_bar.cpp)
