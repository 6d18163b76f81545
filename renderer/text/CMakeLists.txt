target_sources(ima2ui_renderer PRIVATE
    face.cpp
    layout.cpp
    lines.cpp
    markdown_blocks.cpp
    markdown_inlines.cpp
    paint.cpp
    pieces.cpp
    plain_text.cpp
    stand_ins.cpp
    text_block.cpp
    unicode.cpp
)
