#include <algorithm>
#include <cmath>

#include "src/app/commands.hpp"
#include "src/app/media.hpp"
#include "src/app/png.hpp"
#include "src/app/problems.hpp"
#include "src/app/session_setup.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"

namespace ima2ui::app {
namespace {

/// These keep a picture's memory under 400 MB.
constexpr float picture_side = 16384;
constexpr float picture_pixels = 48e6F;

void add_margin(headless::Stage& stage, const Settings& settings) {
    stage.margin = std::round(std::min(12.0F, settings.width / 20) * settings.look.scale);
    if (settings.height) stage.room.min_height = stage.room.max_height = stage.display.y - 2 * stage.margin;
}

void fit_height(headless::Session& session, float tallest) {
    headless::Stage& stage = session.stage();
    stage.settle();
    stage.display.y = std::clamp(std::ceil(stage.content_height()), 32.0F, tallest);
    if (stage.content_height() <= tallest) return;
    const Error cut = detail::limit_error("The surfaces are too tall for one picture, and the rest is left out",
                                          "picture_height", static_cast<std::size_t>(tallest));
    session.problems.push_back({Severity::warning, cut.code, cut.message});
}

}  // namespace

int render_command(const Settings& settings, const std::string& output) {
    MediaLibrary media(media_options(settings));
    headless::Session session = make_session(settings, load_catalogs(settings), {.media = media.hooks()});
    headless::Stage& stage = session.stage();
    const float tallest = std::min(picture_side, std::floor(picture_pixels / stage.display.x));
    if (stage.display.x > picture_side || (settings.height && stage.display.y > tallest)) {
        throw Unusable("A picture may have 16384 pixels a side, and 48 million in all.");
    }
    add_margin(stage, settings);
    play_source(session, settings);
    if (!settings.height) {
        // Pictures take their shape once they have loaded, so all must be in view first, wherever the steps
        // have scrolled to.
        stage.display.y = tallest;
        stage.frame([] { ImGui::SetScrollY(0); });
        std::vector<Diagnostic> said_again;
        wait_for_media(stage, media, said_again);
        fit_height(session, tallest);
    }
    stage.settle();
    wait_for_media(stage, media, session.problems);
    save_png(as_path(output));
    print_problems(stderr, source_name(settings), session.problems);
    return 0;
}

}  // namespace ima2ui::app
