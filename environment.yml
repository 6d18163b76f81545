# The toolchain and libraries that ./run installs into .deps/.
name: ima2ui
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - ccache
  - imgui=1.92.8
  - glfw
  - glad
  - libgl-devel
  - libegl-devel
  - libvulkan-headers
  - mesalib
  - nlohmann_json
  - catch2
  - yaml-cpp
  - cli11
  - pcre2
  - libpng
  - libjpeg-turbo
  - libwebp-base
  - ffmpeg=*=lgpl*
  - sdl2
  - freetype
  - harfbuzz
  - fribidi
  - fontconfig
  - expat  # For the pkg-config files of the above.
  - zlib
  - icu
  - libcurl
  - font-inter
  - font-ttf-source-code-pro
  - font-ttf-noto-emoji
  - clang-tools=22
  - clang-22  # For the headers that clang-tidy needs.
