# What the tests, the benchmarks and the linters need beside environment.yml.
name: ima2ui
channels:
  - conda-forge
dependencies:
  - catch2
  - yaml-cpp
  - clang-tools=22
  - clang-22
  - lld=22
  - libcxx-devel=22
  - nodejs=22
  - python=3.12
  - pip
  - ruff
  - mypy
  - xdotool
  - font-ttf-noto-cjk
  - actionlint
  - shellcheck
