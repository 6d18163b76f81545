#pragma once

#include <ima2ui/skin.hpp>

#include <filesystem>
#include <map>

namespace ima2ui {

/// A skin's JSON file, with the pictures and the font that it names. Its pictures become `data:` URLs, and its font
/// goes into the current ImGui context. Use it between frames.
class SkinFile {
public:
    explicit SkinFile(std::filesystem::path path) : path_(std::move(path)) {}

    /// After an error, which names the file and the line, the skin stays as it was.
    std::optional<Error> load();
    /// True if one of its files has been saved since `load`.
    bool has_changed() const;
    /// For `RendererOptions::skin`. Its address stays the same.
    const Skin& skin() const { return skin_; }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static Stamp stamp_of(const std::filesystem::path& file);
    Result<std::string> read(const std::filesystem::path& file, std::uintmax_t most_bytes);
    Result<ImFont*> font(const std::filesystem::path& file);

    std::filesystem::path path_;
    Skin skin_;
    /// Of each file that the last `load` looked for.
    std::map<std::filesystem::path, Stamp> stamps_;
    /// An atlas keeps its fonts, so each is added once.
    std::map<std::pair<std::filesystem::path, Stamp>, ImFont*> fonts_;
};

}  // namespace ima2ui
