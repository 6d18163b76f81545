#pragma once

#include <ima2ui/media_library.hpp>

#include "src/media/textures.hpp"

namespace ima2ui::media {

/// What one frame asked for and did not get at once.
struct Demand {
    bool is_loading = false;
    bool is_animating = false;
    /// The first `withheld` of `hosts` count. The rest keep their memory for later frames.
    std::size_t withheld = 0;
    std::vector<std::string> hosts = std::vector<std::string>(16);
};

/// What pictures and players share, on the frame's thread.
struct Context {
    /// Work that no frame has asked for in this many frames is given up.
    static constexpr std::uint64_t patience = 120;

    /// True, and noted, for a web address whose server is not allowed.
    bool withholds(std::string_view url);
    /// The reason why no media can be shown, if there is one.
    static std::string_view backend_problem();

    MediaOptions options;
    Textures textures;
    std::uint64_t frame = 1;
    Demand demand;
};

}  // namespace ima2ui::media
