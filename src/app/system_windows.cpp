#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "src/app/settings.hpp"
#include "src/app/system.hpp"

namespace ima2ui::app {
namespace {

// The console is the shell's, so it gets its own code pages back.
const UINT shells_input = GetConsoleCP();
const UINT shells_output = GetConsoleOutputCP();

void restore_console() {
    SetConsoleCP(shells_input);
    SetConsoleOutputCP(shells_output);
}

BOOL WINAPI on_interrupt(DWORD /*event*/) {
    restore_console();
    return FALSE;
}

}  // namespace

void set_up_process() {
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        restore_console();
    });
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void read_chunks(const std::string& path, const std::function<void(std::string_view)>& take) {
    const auto fail = [&] {
        const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
        throw Unusable("Cannot read " + path + ": " + cause.substr(0, cause.find_last_not_of(".\r\n") + 1) + ".");
    };
    constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE file = path == "-" ? GetStdHandle(STD_INPUT_HANDLE)
                                    : CreateFileW(as_path(path).c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING,
                                                  FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) fail();
    const std::unique_ptr<void, decltype(&CloseHandle)> closer(path == "-" ? nullptr : file, CloseHandle);
    std::vector<char> chunk(std::size_t{1} << 16U);
    DWORD size = 0;
    while (ReadFile(file, chunk.data(), static_cast<DWORD>(chunk.size()), &size, nullptr) != 0) {
        // A pipe gives no bytes where its writer has written none.
        if (size == 0 && GetFileType(file) != FILE_TYPE_PIPE) return;
        take({chunk.data(), size});
    }
    // That is how a pipe ends.
    if (GetLastError() != ERROR_BROKEN_PIPE) fail();
}

bool start_browser(std::string_view url) {
    const HINSTANCE result = ShellExecuteW(nullptr, L"open", as_path(url).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
    return reinterpret_cast<INT_PTR>(result) > 32;
}

bool start_program(std::vector<std::string> command) {
    std::wstring arguments;
    // No path has a quote in it there.
    for (std::size_t i = 1; i < command.size(); ++i) arguments += L"\"" + as_path(command[i]).wstring() + L"\" ";
    const HINSTANCE result =
        ShellExecuteW(nullptr, L"open", as_path(command[0]).c_str(), arguments.c_str(), nullptr, SW_SHOWNORMAL);
    return reinterpret_cast<INT_PTR>(result) > 32;
}

// Windows counts a thread's time in steps of 16 ms, and a frame is far shorter. So this is the clock on the wall.
double thread_cpu_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace ima2ui::app
