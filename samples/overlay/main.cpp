// A small game with an agent's overlays. playtest.cpp is the part that uses ImA2UI.
// With --attach, it prints the command that opens the inspector on it.

#include <ima2ui/attach.hpp>
#include <ima2ui/media_library.hpp>

#include <cstdio>

#include "samples/common/engine.hpp"
#include "samples/overlay/playtest.hpp"

namespace {

using namespace sample;

enum class Attaching : std::uint8_t { off, allowed };

void play(const ima2ui::Fonts& fonts, Attaching attaching) {
    View view;
    const std::filesystem::path samples = IMA2UI_SAMPLES;
    ima2ui::MediaLibrary media({.folder = samples / "streams"});
    Playtest playtest(samples / "skins", {.fonts = fonts, .media = media.hooks()});
    std::optional<ima2ui::Result<ima2ui::Attachable>> door;
    if (attaching == Attaching::allowed) {
        door = ima2ui::allow_attach(playtest.client(), {.accepts_changes = true});
        std::fprintf(stderr, "%s\n", (*door ? (*door)->command() : door->error().message).c_str());
    }
    while (next_frame([&] { media.end_frame(); })) {
        playtest.frame();
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        view.set_mesh(playtest.game().mesh());
        ImGui::GetBackgroundDrawList()->AddImage(view.draw(playtest.game().camera(), display, rgb(0x1B2342)), {},
                                                 display);
    }
}

}  // namespace

int main(int argc, char** argv) {
    const Attaching attaching =
        argc > 1 && argv[1] == std::string_view("--attach") ? Attaching::allowed : Attaching::off;
    return run("Crystal run", [&](const ima2ui::Fonts& fonts) { play(fonts, attaching); });
}
