# A toolchain file: builds for Windows on Linux, and runs the result in Wine. The headers and libraries are those of
# Debian's g++-mingw-w64-x86-64-posix. Clang and LLD do the work, as GNU's tools take five times as long over a DLL.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_C_FLAGS_INIT --sysroot=/usr)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# That libstdc++ was built with GCC's kind of thread-local storage, and uses what it has itself deprecated.
set(CMAKE_CXX_FLAGS_INIT "--sysroot=/usr -femulated-tls -pthread -Wno-deprecated-declarations")
foreach(kind EXE SHARED)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT -fuse-ld=lld)
endforeach()
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/wine.sh)

# Linux's own libraries and their pkg-config files are of no use.
set(CMAKE_FIND_USE_CMAKE_ENVIRONMENT_PATH OFF)
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(CMAKE_DISABLE_FIND_PACKAGE_PkgConfig ON)
