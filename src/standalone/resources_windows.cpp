#include <windows.h>

#include "src/standalone/resources.hpp"

namespace ima2ui::standalone {

std::filesystem::path own_file() {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       reinterpret_cast<const wchar_t*>(&own_file), &module);
    std::wstring name(32768, 0);
    name.resize(GetModuleFileNameW(module, name.data(), static_cast<DWORD>(name.size())));
    return name;
}

FontFiles system_fonts() {
    std::wstring windows(MAX_PATH, 0);
    windows.resize(GetWindowsDirectoryW(windows.data(), MAX_PATH));
    const std::filesystem::path in = std::filesystem::path(windows) / "Fonts";
    return {in / "segoeui.ttf", in / "seguisb.ttf", in / "segoeuii.ttf", in / "seguisbi.ttf", in / "consola.ttf"};
}

}  // namespace ima2ui::standalone
