#pragma once

#include <catch2/catch_tostring.hpp>
#include <ima2ui/value.hpp>

#include <filesystem>
#include <vector>

namespace ima2ui::test {

std::filesystem::path project_path(std::string_view relative);
/// A path in `../shared`, the specifications and suites that lie beside a developer's checkout. Skips the test if
/// it is not there, which Catch2 counts as a failure inside a CHECK.
std::filesystem::path shared_path(std::string_view relative);
/// The files below a folder whose names end so, sorted. Fails the test if there are none.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, std::string_view ending);
std::string read_file(const std::filesystem::path& path);
template <typename... Parts>
std::string concat(const Parts&... parts) {
    std::string whole;
    (whole.append(parts), ...);
    return whole;
}
/// Fails the test if the text is not JSON.
Value json(std::string_view text);

}  // namespace ima2ui::test

template <>
struct Catch::StringMaker<ima2ui::Value> {
    static std::string convert(const ima2ui::Value& value) { return value.is_defined() ? value.json() : "undefined"; }
};
