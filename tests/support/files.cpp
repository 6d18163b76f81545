#include "tests/support/files.hpp"

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/json.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace ima2ui::test {

std::filesystem::path project_path(std::string_view relative) {
    // Under Wine this adds the drive.
    return std::filesystem::absolute(IMA2UI_SOURCE_DIR) / relative;
}

std::filesystem::path shared_path(std::string_view relative) {
    std::filesystem::path path = std::filesystem::path(IMA2UI_SOURCE_DIR).parent_path() / "shared" / relative;
    if (!std::filesystem::exists(path)) SKIP("../shared/" << relative << " is not there");
    return path;
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, std::string_view ending) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file() && entry.path().string().ends_with(ending)) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    REQUIRE_FALSE(files.empty());
    return files;
}

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) FAIL("Cannot read " << path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

Value json(std::string_view text) {
    Result<Value> parsed = parse_json(text);
    if (!parsed) FAIL(parsed.error().message);
    return *parsed;
}

}  // namespace ima2ui::test
