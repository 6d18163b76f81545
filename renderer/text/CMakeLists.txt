target_sources(ima2ui_renderer PRIVATE
    face.cpp
    footnotes.cpp
    formulas.cpp
    glyph_fallbacks.cpp
    layout.cpp
    lines.cpp
    markdown_blocks.cpp
    markdown_inlines.cpp
    paint.cpp
    pieces.cpp
    plain_text.cpp
    text_block.cpp
    text_line.cpp
    unicode.cpp
)
