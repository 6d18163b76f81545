#pragma once

// All that the program asks of the operating system beyond standard C++. Its text is UTF-8 everywhere: on Windows,
// ima2ui.manifest makes that the code page of arguments, paths and the environment.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace ima2ui::app {

/// First of all: the standard streams pass bytes as they are, and the libraries find the files that came with them.
void set_up_process();

/// `std::filesystem::path` would read a `std::string` in the C locale under MinGW.
inline std::filesystem::path as_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

/// A file or folder in share/ima2ui, which lies beside the program's bin folder wherever that is.
std::filesystem::path resource(const std::filesystem::path& relative);
struct FontFiles {
    std::filesystem::path regular;
    std::filesystem::path bold;
    std::filesystem::path italic;
    std::filesystem::path bold_italic;
    std::filesystem::path mono;
};
/// Fonts that come with the system, for a build that found none to bring.
FontFiles system_fonts();
/// The certificates that an archive brings for its own libcurl. Empty for any other build.
std::string bundled_certificates();

/// Hands over a file, or standard input for "-", as it comes: an iostream would wait for a full buffer. Others may
/// write, rename and delete the file meanwhile.
void read_chunks(const std::string& path, const std::function<void(std::string_view)>& take);

/// Hands an address to the desktop's browser, as one argument and without waiting.
bool start_browser(std::string_view url);
/// Starts a program with these arguments, without a shell and without waiting.
bool start_program(std::vector<std::string> command);

/// How long the processor has worked for this thread.
double thread_cpu_seconds();

}  // namespace ima2ui::app
