#include <ima2ui/skin_file.hpp>

#include <algorithm>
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

/// ImGui trusts a font's table directory, so it would read past the end of one that is still being copied.
[[maybe_unused]] bool is_whole_font(std::string_view bytes) {
    const auto number = [&](std::uint64_t at, std::size_t size) {
        std::uint64_t value = 0;
        for (const char byte : bytes.substr(std::min<std::uint64_t>(at, bytes.size()), size))
            value = value << 8U | static_cast<unsigned char>(byte);
        return value;
    };
    const std::uint64_t start = bytes.starts_with("ttcf") ? number(12, 4) : 0;
    const std::uint64_t end = start + 12 + 16 * number(start + 4, 2);
    if (bytes.size() <= 100 || end > bytes.size()) return false;
    const std::string_view tag = bytes.substr(start, 4);
    if (number(start, 4) != 0x10000 && tag != "OTTO" && tag != "true") return false;
    for (std::uint64_t table = start + 12; table < end; table += 16) {
        if (number(table + 8, 4) + number(table + 12, 4) > bytes.size()) return false;
    }
    return end > start + 12;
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
    if (!is_whole_font(*bytes))
        return Error{Code::data_error, name_of_file(file) + " is not a whole TrueType or OpenType font."};
    if (ImGui::GetCurrentContext() == nullptr) return Error{Code::data_error, "A font needs an ImGui context."};
    ImFont*& font = fonts_[{file, stamps_[file]}];
    if (font != nullptr) return font;
    if (!imgui_manages_textures && ImGui::GetFrameCount() > 0)
        return Error{Code::data_error, "Dear ImGui before 1.92 takes a new font only before its first frame."};
    constexpr float heading_size = 28;
    font = detail::add_font_from_bytes(*bytes, heading_size);
    if (font != nullptr) return font;
#endif
    return Error{Code::data_error, name_of_file(file) + " cannot be loaded as a font."};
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
        // A message about the picture quotes the start of its URL.
        std::string shown(name);
        std::ranges::replace(shown, ',', ' ');
        return "data:;" + shown + ";base64," + detail::base64_encoded(*bytes);
    };
    Result<Skin> skin = Skin::parse(*text, {picture, [&](std::string_view name) { return font(beside(name)); }});
    if (!skin) return Error{skin.error().code, name_of_file(path_) + ": " + skin.error().message};
    skin_ = std::move(*skin);
    return std::nullopt;
}

}  // namespace ima2ui
