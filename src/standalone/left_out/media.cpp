// For a build without IMA2UI_BUILD_MEDIA: each picture and clip fails, and says why.

#include <ima2ui/media_library.hpp>

namespace ima2ui {
namespace {

constexpr std::string_view no_media = "This build shows no pictures and plays no clips (IMA2UI_BUILD_MEDIA).";

class NoPlayback final : public Playback {
    Status status() override { return {.state = Picture::State::failed, .problem = no_media}; }
    void play() override {}
    void pause() override {}
    void seek(double /*seconds*/) override {}
    void set_volume(float /*volume*/) override {}
};

}  // namespace

struct MediaLibrary::Parts {
    MediaOptions options;
};

MediaLibrary::MediaLibrary(MediaOptions options) : parts_(std::make_unique<Parts>(Parts{std::move(options)})) {}
MediaLibrary::~MediaLibrary() = default;

MediaHooks MediaLibrary::hooks() {
    return {.picture = [](std::string_view) { return Picture{.problem = no_media}; },
            .playback = [](std::string_view, Playback::Kind) { return std::make_shared<NoPlayback>(); }};
}

void MediaLibrary::end_frame() {}
const MediaOptions& MediaLibrary::options() const { return parts_->options; }
void MediaLibrary::set_options(MediaOptions options) { parts_->options = std::move(options); }
std::span<const std::string> MediaLibrary::withheld_hosts() const { return {}; }
bool MediaLibrary::is_loading() const { return false; }
bool MediaLibrary::is_animating() const { return false; }

}  // namespace ima2ui
