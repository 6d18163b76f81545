foreach(dependency curl ffmpeg libjpeg_turbo libpng libwebp sdl2)
    include(${ima2ui_SOURCE_DIR}/third_party/${dependency}.cmake)
endforeach()
find_package(Threads REQUIRED)

ima2ui_library(media
    bitmap.cpp
    context.cpp
    download.cpp
    media_library.cpp
    pictures/decode.cpp
    pictures/exif.cpp
    pictures/fetch.cpp
    pictures/picture_cache.cpp
    playback/clip_bytes.cpp
    playback/clip_reader.cpp
    playback/container.cpp
    playback/players.cpp
    playback/playhead.cpp
    playback/session.cpp
    playback/sound_output.cpp
    shared_library.cpp
    source.cpp
    textures.cpp
)
target_link_libraries(ima2ui_media
    PUBLIC ima2ui::renderer
    PRIVATE CURL::libcurl PNG::PNG PkgConfig::ima2ui_turbojpeg PkgConfig::ima2ui_webp Threads::Threads ${CMAKE_DL_LIBS})
ima2ui_draws(ima2ui_media)
ima2ui_use(ima2ui_media url)
# These two are loaded when a stream first needs them, so only their headers are used here. Those come after the host's
# ImGui, as another may lie among them.
add_library(ima2ui_media_headers INTERFACE)
target_include_directories(ima2ui_media_headers SYSTEM INTERFACE
    ${ima2ui_ffmpeg_INCLUDE_DIRS}
    $<TARGET_PROPERTY:SDL2::SDL2,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(ima2ui_media PRIVATE $<BUILD_INTERFACE:ima2ui_media_headers>)
