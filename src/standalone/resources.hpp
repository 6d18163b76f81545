#pragma once

// The files that come with the program or the C library.

#include <filesystem>
#include <string>

namespace ima2ui::standalone {

/// `std::filesystem::path` would read and write a `std::string` in the C locale under MinGW.
inline std::filesystem::path as_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }
inline std::string as_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// The program or the library that this code is in.
std::filesystem::path own_file();

/// A file or folder in `folder`. By default that is share/ima2ui, beside the folder of our own file.
inline std::filesystem::path resource(const std::filesystem::path& relative, std::string_view folder = {}) {
    return (folder.empty() ? own_file().parent_path().parent_path() / "share" / "ima2ui" : as_path(folder)) / relative;
}

/// The settings and certificates that a package brings for its own fontconfig and libcurl, which would look for them
/// where they were built. Empty for any other build.
inline std::string bundled(const char* name, std::string_view folder = {}) {
    const std::filesystem::path file = resource(name, folder);
    std::error_code error;
    return std::filesystem::exists(file, error) ? as_utf8(file) : "";
}

struct FontFiles {
    std::filesystem::path regular;
    std::filesystem::path bold;
    std::filesystem::path italic;
    std::filesystem::path bold_italic;
    std::filesystem::path mono;
};
/// Fonts that come with the system, for a build that found none to bring.
FontFiles system_fonts();

}  // namespace ima2ui::standalone
