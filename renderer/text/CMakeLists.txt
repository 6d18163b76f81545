target_sources(ima2ui_renderer PRIVATE text_block.cpp)
