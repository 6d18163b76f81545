name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Set up vcpkg
        run: |
          git clone --depth 1 https://github.com/microsoft/vcpkg "$RUNNER_TEMP/vcpkg"
          echo "VCPKG_ROOT=$RUNNER_TEMP/vcpkg" >> "$GITHUB_ENV"
      - name: Install what vcpkg builds ICU with
        if: runner.os == 'macOS'
        run: brew install autoconf autoconf-archive automake libtool
      - run: npm ci --prefix tests/src/transport/agents --ignore-scripts
      - run: cmake --preset vcpkg -D VCPKG_MANIFEST_FEATURES=tests -D IMA2UI_BUILD_TESTS=ON
      - run: cmake --build --preset vcpkg --parallel
      - run: ctest --preset vcpkg
