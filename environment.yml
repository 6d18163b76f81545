# The toolchain and libraries of the program, which ./run installs into .deps/. tests/environment.yml has the rest.
name: ima2ui
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - ccache
  - patchelf
  - imgui=1.92.8
  - glfw
  - glad
  - libgl-devel
  - libvulkan-headers
  - mesalib
  - nlohmann_json
  - cli11
  - pcre2
  - libpng
  - libjpeg-turbo
  - libwebp-base
  - ffmpeg=*=lgpl*
  - sdl2
  - sdl3
  - freetype
  - harfbuzz
  - fribidi
  - fontconfig
  - expat  # For the pkg-config files of the above.
  - zlib
  - icu
  - libcurl
  - reproc
  - font-inter
  - font-ttf-source-code-pro
  - font-ttf-noto-emoji
