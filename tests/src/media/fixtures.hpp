#pragma once

#include <ima2ui/media_library.hpp>

#include "tests/support/process.hpp"

#include <map>
#include <optional>
#include <vector>

namespace ima2ui::test {

struct Color {
    int red = 0, green = 0, blue = 0, alpha = 255;

    /// Within what a lossy codec changes.
    bool is_near(Color other) const;
};
constexpr Color red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};

/// A temporary folder of generated media.
class MediaFolder {
public:
    MediaFolder() { std::filesystem::create_directory(path_); }

    /// It has a parent of its own, so that a test can put files outside it.
    const std::filesystem::path& path() const { return path_; }
    void write(const std::string& name, std::string_view bytes) const;
    /// These return the file's bytes, and skip the test without the ffmpeg program.
    std::string generate(const std::string& name, const std::string& ffmpeg_arguments) const;
    /// Red on the left and blue on the right.
    std::string picture(const std::string& name, int width = 64, int height = 32) const;
    /// 64 by 48 at ten frames a second: a second each of red, green and blue, with a tone if `options` name a codec.
    std::string video(const std::string& name, const std::string& options) const;

private:
    ScratchFolder parent_;
    std::filesystem::path path_ = parent_.path("stream");
};

/// A host with a MediaLibrary, and a renderer backend that keeps its textures in memory.
class MediaHost {
public:
    explicit MediaHost(MediaOptions options);
    ~MediaHost();
    MediaHost(const MediaHost&) = delete;
    MediaHost& operator=(const MediaHost&) = delete;

    void frame(const std::function<void()>& body = {});
    /// Runs frames until `is_done` says so in one, and fails the test if it never does.
    void run_until(const std::function<bool()>& is_done);
    /// These run frames until it no longer loads.
    Picture load(const std::string& url);
    Playback::Status settle(Playback& playback);

    /// What the backend was given, at fractions of the width and the height.
    Color color_at(ImTextureRef texture, double x = 0.5, double y = 0.5) const;
    std::size_t texture_count() const { return uploaded_.size(); }

    std::optional<MediaLibrary> library;
    MediaHooks hooks;

private:
    std::map<ImTextureID, std::vector<unsigned char>> uploaded_;
    ImTextureID last_id_ = 0;
};

/// Keeps this process and its children from the machine's speakers, its desktop and any proxy.
void isolate_environment();

std::string data_url(std::string_view bytes);

}  // namespace ima2ui::test
