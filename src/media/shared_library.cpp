#include "src/media/shared_library.hpp"

#include "src/media/failure.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace ima2ui::media {

SharedLibrary::SharedLibrary(const std::string& name, int version) {
#if defined(_WIN32)
    // Only FFmpeg numbers its DLLs.
    file_ = name == "SDL2-2.0" ? "SDL2.dll" : name + "-" + std::to_string(version) + ".dll";
    // Beside the program or among the system's, and never in the current folder.
    handle_ = LoadLibraryExA(file_.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
#else
#if defined(__APPLE__)
    file_ = "lib" + name + "." + std::to_string(version) + ".dylib";
#else
    file_ = "lib" + name + ".so." + std::to_string(version);
#endif
    handle_ = dlopen(file_.c_str(), RTLD_LAZY | RTLD_LOCAL);
#endif
    if (handle_ == nullptr) throw Failure("needs " + file_ + ", which could not be loaded");
}

void* SharedLibrary::find(const char* symbol) const {
#ifdef _WIN32
    void* address = reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol));
#else
    void* address = dlsym(handle_, symbol);
#endif
    if (address == nullptr) throw Failure("needs a newer " + file_ + ", with " + symbol);
    return address;
}

}  // namespace ima2ui::media
