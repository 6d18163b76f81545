#include <ima2ui/media_library.hpp>

#include <algorithm>

#include "src/media/pictures/picture_cache.hpp"
#include "src/media/playback/players.hpp"
#include "src/media/source.hpp"

namespace ima2ui {

struct MediaLibrary::Parts {
    media::Context context;
    media::PictureCache pictures{context};
    media::Players players{context};
    media::Demand last_demand;
};

MediaLibrary::MediaLibrary(MediaOptions options) : parts_(std::make_unique<Parts>()) {
    parts_->context.options = std::move(options);
}

MediaLibrary::~MediaLibrary() = default;

MediaHooks MediaLibrary::hooks() {
    return {.picture = [this](std::string_view url) { return parts_->pictures.get(url); },
            .playback = [this](std::string_view url, Playback::Kind kind) { return parts_->players.open(url, kind); }};
}

void MediaLibrary::end_frame() {
    media::Context& context = parts_->context;
    parts_->pictures.end_frame();
    parts_->players.end_frame();
    context.textures.submit();
    ++context.frame;
    std::swap(context.demand, parts_->last_demand);
    context.demand.is_loading = context.demand.is_animating = false;
    context.demand.withheld = 0;
}

const MediaOptions& MediaLibrary::options() const { return parts_->context.options; }

void MediaLibrary::set_options(MediaOptions options) {
    MediaOptions& current = parts_->context.options;
    const auto is_allowed = [&](const std::string& host) { return media::allows_host(options, host); };
    if (options.folder != current.folder || (current.allow_remote && !options.allow_remote) ||
        !std::ranges::all_of(current.allowed_hosts, is_allowed)) {
        parts_->pictures.clear();
        parts_->players.close_all();
    }
    current = std::move(options);
}

std::span<const std::string> MediaLibrary::withheld_hosts() const {
    return std::span(parts_->last_demand.hosts).first(parts_->last_demand.withheld);
}

bool MediaLibrary::is_loading() const { return parts_->last_demand.is_loading; }
bool MediaLibrary::is_animating() const { return parts_->last_demand.is_animating; }
std::size_t MediaLibrary::cached_bytes() const { return parts_->pictures.bytes(); }

}  // namespace ima2ui
