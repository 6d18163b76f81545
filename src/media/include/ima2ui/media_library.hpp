#pragma once

#include <ima2ui/media.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace ima2ui {

/// Past one of these, a picture or a player fails with a sentence that names it.
struct MediaLimits {
    /// A picture's file, or what a `data:` URL holds. Sound and video are streamed, and may be of any length.
    std::size_t file_bytes = std::size_t{32} << 20U;
    /// A picture, or a frame of a video, as its file states it.
    std::size_t pixels = 50'000'000;
    /// Decoded pictures. Those that have been out of view for longest go first.
    std::size_t cache_bytes = std::size_t{256} << 20U;
    /// A server may be silent for this long, and take four times as long over a whole picture.
    int timeout_seconds = 15;
};

struct MediaOptions {
    /// Relative URLs start here, and no file outside it is read. If it is empty, no file is read at all.
    std::filesystem::path folder{};
    /// Lets http and https URLs load from any server. Without it only `allowed_hosts` are contacted.
    bool allow_remote = false;
    MediaLimits limits{};
    /// As `withheld_hosts` names them: with the port, if the URL has one. A redirect must stay among them too.
    std::vector<std::string> allowed_hosts{};
    /// Certificates to trust in place of the system's.
    std::string ca_file{};
};

/// The default MediaHooks: PNG, JPEG, WebP and GIF pictures, and sound and video, from `data:` URLs, files and HTTP.
/// All reading and decoding happens on threads of its own. Use it from the thread and the context that draw.
class MediaLibrary {
public:
    explicit MediaLibrary(MediaOptions options = {});
    /// Shut ImGui's renderer backend down first, as that frees the textures, and destroy the context afterwards.
    ~MediaLibrary();
    MediaLibrary(const MediaLibrary&) = delete;
    MediaLibrary& operator=(const MediaLibrary&) = delete;

    /// For `RendererOptions::media`. They refer to this object.
    MediaHooks hooks();
    /// Call it on every frame, after `ImGui::Render` and before the backend draws: it adds its textures to ImGui's.
    void end_frame();

    const MediaOptions& options() const;
    /// With another folder, or with a server forbidden again, all that was loaded is dropped and players pause.
    void set_options(MediaOptions options);
    /// The servers that the last frame wanted media from and was not allowed to ask; 16 at most.
    std::span<const std::string> withheld_hosts() const;

    /// True if something in the last frame was still on its way.
    bool is_loading() const;
    /// True if something in the last frame moves, so that a host which sleeps between events should not.
    bool is_animating() const;
    /// What counts against `MediaLimits::cache_bytes`.
    std::size_t cached_bytes() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ima2ui
