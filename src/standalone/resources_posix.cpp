#include <dlfcn.h>

#ifndef __APPLE__
#include <link.h>
#endif

#include "src/standalone/resources.hpp"

namespace ima2ui::standalone {
namespace {

std::filesystem::path find_own_file() {
    const auto* address = reinterpret_cast<const void*>(&find_own_file);
    Dl_info info{};
#ifdef __APPLE__
    const char* name = dladdr(address, &info) != 0 ? info.dli_fname : "";
#else
    void* map = nullptr;
    const char* name = dladdr1(address, &info, &map, RTLD_DL_LINKMAP) != 0 ? static_cast<link_map*>(map)->l_name : "";
    // The loader has a name for each library, but none for the program.
    if (*name == 0) name = "/proc/self/exe";
#endif
    std::error_code error;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, error), error);
}

/// Found on loading, since the name may be relative to a current folder that the host then leaves.
const std::filesystem::path loaded_from = find_own_file();

}  // namespace

std::filesystem::path own_file() { return loaded_from; }

FontFiles system_fonts() {
#ifdef __APPLE__
    const std::filesystem::path in = "/System/Library/Fonts/Supplemental";
    return {in / "Arial.ttf", in / "Arial Bold.ttf", in / "Arial Italic.ttf", in / "Arial Bold Italic.ttf",
            in / "Courier New.ttf"};
#else
    const std::filesystem::path in = "/usr/share/fonts/truetype/liberation";
    return {in / "LiberationSans-Regular.ttf", in / "LiberationSans-Bold.ttf", in / "LiberationSans-Italic.ttf",
            in / "LiberationSans-BoldItalic.ttf", in / "LiberationMono-Regular.ttf"};
#endif
}

}  // namespace ima2ui::standalone
