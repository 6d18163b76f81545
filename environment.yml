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
  - font-inter
  - font-ttf-source-code-pro
  - clang-tools=22
  - clang-22  # For the headers that clang-tidy needs.
