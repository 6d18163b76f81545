// A level editor with an agent's panel. assistant.cpp is the part that uses ImA2UI, and chat_agent.cpp the part
// that talks to a model.

#include <cstdio>
#include <cstdlib>
#include <map>

#include "samples/common/engine.hpp"
#include "samples/editor/editor.hpp"

namespace {

using namespace sample;

ima2ui::Picture draw_thumbnail(const Asset& asset) {
    constexpr ImVec2 size(80, 80);
    Mesh mesh;
    for (const Solid& solid : asset.solids) add(mesh, solid);
    View view;
    view.set_mesh(mesh);
    const Camera camera{.target = {0, asset.size * 0.42F, 0}, .pitch = 0.35F, .distance = asset.size * 1.9F};
    return {.state = ima2ui::Picture::State::ready, .texture = view.draw(camera, size, rgb(0x39424F)), .size = size};
}

void play(const ima2ui::Fonts& fonts, const std::optional<ModelAccess>& model) {
    View viewport;
    int shown_revision = -1;
    const auto draw_level = [&](const Level& level, const Camera& camera, ImVec2 size) {
        if (std::exchange(shown_revision, level.revision()) != level.revision()) viewport.set_mesh(level.mesh());
        return viewport.draw(camera, size, rgb(0xB7CFE0));
    };
    std::map<const Asset*, ima2ui::Picture> thumbnails;
    const auto thumbnail = [&](const Asset& asset) {
        if (!thumbnails.contains(&asset)) thumbnails[&asset] = draw_thumbnail(asset);
        return thumbnails[&asset];
    };

    Editor editor({draw_level, thumbnail, fonts}, model);
    while (next_frame()) editor.frame();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 1 && argc != 3) {
        std::fputs("Usage: ima2ui_editor [URL MODEL]\nA model's key is read from IMA2UI_API_KEY.\n", stderr);
        return 2;
    }
    std::optional<ModelAccess> model;
    const char* key = std::getenv("IMA2UI_API_KEY");
    if (argc == 3) model = {argv[1], argv[2], key != nullptr ? key : ""};
    return run("Level editor", [&](const ima2ui::Fonts& fonts) { play(fonts, model); });
}
