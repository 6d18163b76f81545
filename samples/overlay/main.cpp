// A small game with an agent's overlays. playtest.cpp is the part that uses ImA2UI.

#include <ima2ui/media_library.hpp>

#include "samples/common/engine.hpp"
#include "samples/overlay/playtest.hpp"

namespace {

using namespace sample;

void play(const ima2ui::Fonts& fonts) {
    View view;
    const std::filesystem::path samples = IMA2UI_SAMPLES;
    ima2ui::MediaLibrary media({.folder = samples / "streams"});
    Playtest playtest(samples / "skins", {.fonts = fonts, .media = media.hooks()});
    while (next_frame([&] { media.end_frame(); })) {
        playtest.frame();
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        view.set_mesh(playtest.game().mesh());
        ImGui::GetBackgroundDrawList()->AddImage(view.draw(playtest.game().camera(), display, rgb(0x1B2342)), {},
                                                 display);
    }
}

}  // namespace

int main() { return run("Crystal run", play); }
