#include <ima2ui/skin_file.hpp>

#include <fstream>
#include <sstream>

#include "protocol/base/base64.hpp"
#ifndef IMGUI_DISABLE
#include "renderer/imgui/imgui_host.hpp"
#endif

namespace ima2ui {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t megabyte = 1U << 20U;

std::string name_of_file(const fs::path& file) {
    const std::u8string name = file.u8string();
    return {name.begin(), name.end()};
}

}  // namespace

SkinFile::Stamp SkinFile::stamp_of(const fs::path& file) {
    std::error_code error;
    return {fs::last_write_time(file, error), fs::file_size(file, error)};
}

bool SkinFile::has_changed() const {
    for (const auto& [file, stamp] : stamps_) {
        if (stamp_of(file) != stamp) return true;
    }
    return false;
}

Result<std::string> SkinFile::read(const fs::path& file, std::uintmax_t most_bytes) {
    const Stamp stamp = stamps_[file] = stamp_of(file);
    std::error_code error;
    std::ifstream stream;
    if (fs::is_regular_file(file, error)) stream.open(file, std::ios::binary);
    if (!stream.is_open()) return Error{Code::data_error, "Cannot read the file " + name_of_file(file) + "."};
    if (stamp.second > most_bytes)
        return Error{Code::limit_exceeded,
                     name_of_file(file) + " is larger than " + std::to_string(most_bytes / megabyte) + " MB."};
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return std::move(bytes).str();
}

Result<ImFont*> SkinFile::font(const fs::path& file) {
    const Result<std::string> bytes = read(file, 64 * megabyte);
    if (!bytes) return bytes.error();
#ifndef IMGUI_DISABLE
    ImFont*& font = fonts_[{file, stamps_[file]}];
    if (font != nullptr) return font;
    if (!imgui_manages_textures && ImGui::GetFrameCount() > 0)
        return Error{Code::data_error, "Dear ImGui before 1.92 takes a new font only before its first frame."};
    // ImGui asserts on a file that is no font.
    const std::string_view tag = std::string_view(*bytes).substr(0, 4);
    const bool is_font = bytes->size() > 100 &&
                         (tag == std::string_view("\0\1\0\0", 4) || tag == "OTTO" || tag == "true" || tag == "ttcf");
    constexpr float heading_size = 28;
    font = is_font ? detail::add_font(name_of_file(file), heading_size) : nullptr;
    if (font != nullptr) return font;
#endif
    return Error{Code::data_error, name_of_file(file) + " is not a TrueType or OpenType font."};
}

std::optional<Error> SkinFile::load() {
    stamps_.clear();
    const Result<std::string> text = read(path_, megabyte);
    if (!text) return text.error();
    const auto beside = [&](std::string_view name) {
        return path_.parent_path() / std::u8string(name.begin(), name.end());
    };
    const auto picture = [&](std::string_view name) -> Result<std::string> {
        const Result<std::string> bytes = read(beside(name), 4 * megabyte);
        if (!bytes) return bytes.error();
        return "data:;base64," + detail::base64_encoded(*bytes);
    };
    Result<Skin> skin = Skin::parse(*text, {picture, [&](std::string_view name) { return font(beside(name)); }});
    if (!skin) return Error{skin.error().code, name_of_file(path_) + ": " + skin.error().message};
    skin_ = std::move(*skin);
    return std::nullopt;
}

}  // namespace ima2ui
